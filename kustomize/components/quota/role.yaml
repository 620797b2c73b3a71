# Kubernetes folds view into edit and admin. None of them may write the limits that bind them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-quota-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.kubeflow.org/aggregate-to-kubeflow-view: "true"
rules:
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationpolicies]
    verbs: [get, list, watch]
