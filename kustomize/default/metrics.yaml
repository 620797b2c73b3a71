apiVersion: v1
kind: Service
metadata:
  name: optjob-metrics
  namespace: optjob-system
spec:
  selector: {app.kubernetes.io/name: optjob}
  ports:
    - {name: https, port: 8443, targetPort: metrics, protocol: TCP}
---
# Apart from optjob-controller, because these resources have no namespace and that role may be bound in just a few.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-metrics-auth
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: optjob-metrics-auth
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: optjob-metrics-auth}
subjects:
  - {kind: ServiceAccount, name: optjob-controller, namespace: optjob-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-metrics-reader
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
