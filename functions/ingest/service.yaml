apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: ingest
  namespace: unstick
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/name: unstick
        app.kubernetes.io/component: ingest
      annotations:
        # Never zero: a slow sink hurts the API server.
        autoscaling.knative.dev/min-scale: "1"
        autoscaling.knative.dev/max-scale: "4"
    spec:
      serviceAccountName: ingest
      enableServiceLinks: false
      containerConcurrency: 8
      timeoutSeconds: 300
      containers:
        - name: unstick
          image: dev.local/unstick:0.1.0
          args: [serve, --function=ingest, --bind=0.0.0.0, --config=/etc/unstick/policy/policy.yaml, --audit-unauthenticated]
          ports:
            - containerPort: 8080
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: 8080}
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: 8080}
            initialDelaySeconds: 20
            timeoutSeconds: 5
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: policy, mountPath: /etc/unstick/policy, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: policy
          configMap: {name: unstick-policy}
        - name: tmp
          emptyDir: {}
