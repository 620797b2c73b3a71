apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.authorization.kubeflow.org/aggregate-to-kubeflow-view: "true"
rules:
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationjobs]
    verbs: [get, list, watch]
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationjobs/scale, optimizationjobs/status]
    verbs: [get]
---
# No write to the status: the controller creates a child for each record there, with its own rights.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.kubeflow.org/aggregate-to-kubeflow-edit: "true"
rules:
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationjobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationjobs/scale]
    verbs: [get, update, patch]
