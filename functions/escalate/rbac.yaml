apiVersion: v1
kind: ServiceAccount
metadata:
  name: escalate
  namespace: unstick
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: unstick-escalate
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
  - apiGroups: [apps]
    resources: [replicasets, statefulsets, daemonsets, deployments]
    verbs: [get]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [get]
  # To see when the breaker has closed.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: unstick-escalate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: unstick-escalate}
subjects:
  - {kind: ServiceAccount, name: escalate, namespace: unstick}
---
# The admission policy limits the writes to ConfigMaps named unstick-incident-*.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: unstick-incidents
  namespace: unstick
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, create, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: unstick-incidents
  namespace: unstick
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: unstick-incidents}
subjects:
  - {kind: ServiceAccount, name: escalate, namespace: unstick}
