apiVersion: batch/v1
kind: Job
metadata:
  name: urgent
  labels: {kueue.x-k8s.io/queue-name: small, kueue.x-k8s.io/priority-class: urgent}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: urgent, image: "IMAGE-trial", args: [-hold], resources: {requests: {cpu: 100m}}}
