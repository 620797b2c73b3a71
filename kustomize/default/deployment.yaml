apiVersion: apps/v1
kind: Deployment
metadata:
  name: optjob-controller
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: optjob}
  template:
    metadata:
      labels: {app.kubernetes.io/name: optjob}
    spec:
      serviceAccountName: optjob-controller
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: controller
          image: optjob-controller:dev
          args:
            - --leader-elect
          ports:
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
