# Makes /audit ask for the token in the Secret unstick-audit, which you create. See docs/audit.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {group: serving.knative.dev, kind: Service, name: ingest}
    patch: |
      - {op: test, path: /spec/template/spec/containers/0/args/4, value: --audit-unauthenticated}
      - {op: replace, path: /spec/template/spec/containers/0/args/4, value: --audit-token-file=/etc/unstick/audit/token}
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: audit, mountPath: /etc/unstick/audit, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: audit, secret: {secretName: unstick-audit}}
  - target: {kind: Deployment, name: unstick}
    patch: |
      - {op: test, path: /spec/template/spec/containers/0/args/4, value: --audit-unauthenticated}
      - {op: replace, path: /spec/template/spec/containers/0/args/4, value: --audit-token-file=/etc/unstick/audit/token}
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: {name: audit, mountPath: /etc/unstick/audit, readOnly: true}
      - op: add
        path: /spec/template/spec/volumes/-
        value: {name: audit, secret: {secretName: unstick-audit}}
