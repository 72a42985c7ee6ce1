apiVersion: v1
kind: ServiceAccount
metadata:
  name: sweep
  namespace: unstick
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: unstick-sweep
rules:
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [list]
  # An owner that waits to orphan its pods shows only here.
  - apiGroups: [apps]
    resources: [replicasets, statefulsets, daemonsets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: unstick-sweep
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: unstick-sweep}
subjects:
  - {kind: ServiceAccount, name: sweep, namespace: unstick}
