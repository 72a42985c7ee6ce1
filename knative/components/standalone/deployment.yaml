apiVersion: v1
kind: ServiceAccount
metadata:
  name: unstick
  namespace: unstick
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: unstick
  namespace: unstick
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: unstick
  template:
    metadata:
      labels:
        app.kubernetes.io/name: unstick
        app.kubernetes.io/component: escalate
    spec:
      serviceAccountName: unstick
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      containers:
        - name: unstick
          image: dev.local/unstick:0.1.0
          args: [serve, --port=8080, --bind=0.0.0.0, --config=/etc/unstick/policy/policy.yaml, --audit-unauthenticated]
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
---
apiVersion: v1
kind: Service
metadata:
  name: unstick
  namespace: unstick
spec:
  selector:
    app.kubernetes.io/name: unstick
  ports:
    - {name: http, port: 8080}
