apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-pytorchjobs
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [kubeflow.org]
    resources: [pytorchjobs]
    verbs: [get, list, watch, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-tfjobs
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [kubeflow.org]
    resources: [tfjobs]
    verbs: [get, list, watch, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-mpijobs
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [kubeflow.org]
    resources: [mpijobs]
    verbs: [get, list, watch, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-xgboostjobs
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [kubeflow.org]
    resources: [xgboostjobs]
    verbs: [get, list, watch, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-jobsets
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [jobset.x-k8s.io]
    resources: [jobsets]
    verbs: [get, list, watch, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: optjob-workloads-rayjobs
  labels:
    trainer.kubeflow.org/aggregate-to-optjob-workloads: "true"
rules:
  - apiGroups: [ray.io]
    resources: [rayjobs]
    verbs: [get, list, watch, create, delete]
  # To follow the owners of a head pod that reports.
  - apiGroups: [ray.io]
    resources: [rayclusters]
    verbs: [get]
