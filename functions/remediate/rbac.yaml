apiVersion: v1
kind: ServiceAccount
metadata:
  name: remediate
  namespace: unstick
---
# The admission policy narrows these to the changes that the remedies make.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: unstick-remediate
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [patch, delete]
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  # For the breaker.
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
  name: unstick-remediate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: unstick-remediate}
subjects:
  - {kind: ServiceAccount, name: remediate, namespace: unstick}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: unstick-ledger
  namespace: unstick
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [unstick-ledger]
    verbs: [get, update]
  # RBAC cannot limit a create by name; the admission policy does.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: unstick-ledger
  namespace: unstick
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: unstick-ledger}
subjects:
  - {kind: ServiceAccount, name: remediate, namespace: unstick}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: unstick-node-leases
  namespace: kube-node-lease
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: unstick-node-leases
  namespace: kube-node-lease
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: unstick-node-leases}
subjects:
  - {kind: ServiceAccount, name: remediate, namespace: unstick}
