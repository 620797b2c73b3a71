# The account that Prometheus scrapes as. Its only right is to get /metrics.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: optjob-metrics-scraper
  namespace: optjob-system
  labels: {app.kubernetes.io/name: optjob}
---
# A ServiceMonitor takes a token only from a Secret in its own namespace. Kubernetes fills this one in.
apiVersion: v1
kind: Secret
metadata:
  name: optjob-metrics-scraper
  namespace: optjob-system
  labels: {app.kubernetes.io/name: optjob}
  annotations: {kubernetes.io/service-account.name: optjob-metrics-scraper}
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: optjob-metrics-scraper
  labels: {app.kubernetes.io/name: optjob}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: optjob-metrics-reader}
subjects:
  - {kind: ServiceAccount, name: optjob-metrics-scraper, namespace: optjob-system}
