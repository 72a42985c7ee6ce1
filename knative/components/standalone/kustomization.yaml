# For a cluster without Knative: all five functions in one Deployment, under one account that has all their rights.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - deployment.yaml
patches:
  - target: {group: .*\.knative\.dev}
    patch: "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
  - target: {kind: ServiceAccount, name: ingest|sweep|classify|remediate|escalate|watch}
    patch: "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
  - target: {group: rbac.authorization.k8s.io, name: unstick-watch}
    patch: "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
  - target: {kind: ".*RoleBinding"}
    patch: |
      - op: replace
        path: /subjects
        value: [{kind: ServiceAccount, name: unstick, namespace: unstick}]
