apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: sweep
  namespace: unstick
spec:
  schedule: "* * * * *"
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: unstick}
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: pods
  namespace: unstick
spec:
  mode: Resource
  namespaceSelector: {}
  serviceAccountName: watch
  resources:
    - {apiVersion: v1, kind: Pod}
    - {apiVersion: v1, kind: Event}
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: unstick}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: watch
  namespace: unstick
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: unstick-watch
rules:
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: unstick-watch
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: unstick-watch}
subjects:
  - {kind: ServiceAccount, name: watch, namespace: unstick}
