apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: relayed
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "2.5"]}
  numTrials: 2
  parallelTrials: 2
  metrics: {container: relay}
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: IMAGE-trial
              args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)", "-report=file"]
              volumeMounts: [{name: metrics, mountPath: /metrics}]
          initContainers:
            - name: relay
              image: CONTROLLER-IMAGE
              restartPolicy: Always
              command: [optjob-relay, /metrics]
              startupProbe: {exec: {command: [optjob-relay, --ready]}, periodSeconds: 1, failureThreshold: 60}
              securityContext: {readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
              volumeMounts: [{name: metrics, mountPath: /metrics, readOnly: true}]
          volumes: [{name: metrics, emptyDir: {}}]
