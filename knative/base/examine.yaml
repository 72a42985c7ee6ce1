# What a diagnosis reads. remediate needs it too, since it diagnoses each pod again.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: unstick-examine
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  - apiGroups: [""]
    resources: [nodes, namespaces, serviceaccounts]
    verbs: [get]
  - apiGroups: [apps]
    resources: [replicasets, statefulsets, daemonsets, deployments]
    verbs: [get]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: unstick-examine
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: unstick-examine}
subjects:
  - {kind: ServiceAccount, name: classify, namespace: unstick}
  - {kind: ServiceAccount, name: remediate, namespace: unstick}
