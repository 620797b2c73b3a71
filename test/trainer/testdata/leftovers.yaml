# The suggestion service that Trainer runs for the job "running", and a Service of the user's with the job's label.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: running-search-algorithm
  labels: &labels
    trainer.kubeflow.org/optimization-job: running
    trainer.kubeflow.org/optimization-job-component: search-algorithm
spec:
  selector: {matchLabels: *labels}
  template:
    metadata: {labels: *labels}
    spec: {containers: [{name: search-algorithm, image: optuna}]}
---
apiVersion: v1
kind: Service
metadata:
  name: running-search-algorithm
  labels:
    trainer.kubeflow.org/optimization-job: running
    trainer.kubeflow.org/optimization-job-component: search-algorithm
spec: {clusterIP: None}
---
apiVersion: v1
kind: Service
metadata:
  name: dashboard
  labels:
    trainer.kubeflow.org/optimization-job: running
spec: {clusterIP: None}
