apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: optjob
  namespace: optjob-system
  labels: {app.kubernetes.io/name: optjob}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: optjob}
  endpoints:
    - port: https
      scheme: https
      # Otherwise the controller's own namespace would replace that of a job.
      honorLabels: true
      authorization:
        credentials: {name: optjob-metrics-scraper, key: token}
      # The controller signs its own certificate each time it starts.
      tlsConfig: {insecureSkipVerify: true}
