# Only Knative and its ingress may call a function. Label any other namespace that has to, such as Prometheus's, with
# unstick.dev/may-connect=true. Egress is left open: the addresses of the API server and the receivers vary.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: unstick
  namespace: unstick
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: unstick
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [knative-serving, knative-eventing, kourier-system, istio-system, contour-internal]
        - namespaceSelector:
            matchLabels:
              unstick.dev/may-connect: "true"
