apiVersion: v1
kind: ServiceAccount
metadata:
  name: ingest
  namespace: unstick
automountServiceAccountToken: false
