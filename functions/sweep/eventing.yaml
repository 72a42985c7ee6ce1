apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: sweep
  namespace: unstick
spec:
  broker: unstick
  filter:
    attributes:
      type: dev.knative.sources.ping
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: sweep}
  delivery:
    retry: 5
    backoffPolicy: exponential
    backoffDelay: PT1S
    deadLetterSink:
      ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: escalate}
---
apiVersion: sources.knative.dev/v1
kind: SinkBinding
metadata:
  name: sweep
  namespace: unstick
spec:
  subject: {apiVersion: serving.knative.dev/v1, kind: Service, name: sweep}
  sink:
    ref: {apiVersion: eventing.knative.dev/v1, kind: Broker, name: unstick}
