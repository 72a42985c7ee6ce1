# A Broker that keeps events across restarts. It needs Knative's Kafka broker, and a Broker's class cannot be changed:
# delete the in-memory one first.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Broker, name: unstick}
    patch: |
      - op: replace
        path: /metadata/annotations
        value: {eventing.knative.dev/broker.class: Kafka}
      - op: add
        path: /spec
        value:
          config: {apiVersion: v1, kind: ConfigMap, name: kafka-broker-config, namespace: knative-eventing}
