apiVersion: sources.knative.dev/v1
kind: SinkBinding
metadata:
  name: ingest
  namespace: unstick
spec:
  subject: {apiVersion: serving.knative.dev/v1, kind: Service, name: ingest}
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: unstick}
