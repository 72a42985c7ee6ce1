# Lets remediate change pods. Opt-in remedies still need `allow` in the policy.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {group: serving.knative.dev, kind: Service, name: remediate}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --apply}
  - target: {kind: Deployment, name: unstick}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --apply}
