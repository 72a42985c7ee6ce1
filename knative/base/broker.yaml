apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: unstick
  namespace: unstick
  annotations:
    # Without this, a sender waits until every subscriber, retry and reply is done. With it, a restart of the
    # dispatcher loses what is in flight, and the next sweep finds those pods again.
    messaging.knative.dev/async-handler: "true"
