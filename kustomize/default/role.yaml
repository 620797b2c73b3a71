---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-controller
rules:
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - jobset.x-k8s.io
  resources:
  - jobsets
  verbs:
  - get
- apiGroups:
  - kueue.x-k8s.io
  resources:
  - workloads
  verbs:
  - list
- apiGroups:
  - trainer.kubeflow.org
  resources:
  - optimizationjobs
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - trainer.kubeflow.org
  resources:
  - optimizationjobs/finalizers
  verbs:
  - update
- apiGroups:
  - trainer.kubeflow.org
  resources:
  - optimizationjobs/status
  verbs:
  - patch
- apiGroups:
  - trainer.kubeflow.org
  resources:
  - trainjobs
  verbs:
  - create
  - delete
  - get
  - list
  - watch
