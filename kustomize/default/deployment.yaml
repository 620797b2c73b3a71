apiVersion: apps/v1
kind: Deployment
metadata:
  name: optjob-controller
  namespace: optjob-system
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: optjob}
  template:
    metadata:
      labels: {app.kubernetes.io/name: optjob}
    spec:
      serviceAccountName: optjob-controller
      nodeSelector: {kubernetes.io/os: linux}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: controller
          # `make image` builds this one; see docs/install.md.
          image: optjob-controller:dev
          args:
            - --leader-elect
            - --metrics-bind-address=:8443
          env:
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
          ports:
            - {name: metrics, containerPort: 8443, protocol: TCP}
            - {name: health, containerPort: 8081, protocol: TCP}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
