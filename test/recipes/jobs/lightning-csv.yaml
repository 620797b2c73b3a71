# Tunes Lightning by the file of its CSVLogger, through the relay.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: lightning-csv
spec:
  objectives:
    - {metric: val_loss, direction: Minimize}
  metrics:
    container: relay
  pruneAlgorithm:
    stepMetric: epoch
    maxSteps: 27
    asha: {}
  searchAlgorithm:
    random: {seed: 14}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.0001", max: "0.05"}}}
    - {name: hidden, searchSpace: {uniform: {min: "16", max: "64", type: Int}}}
  # With this seed, the point after this one learns too slowly, and shows the pruner at work.
  startingPoints:
    - parameters: [{name: lr, value: "0.01"}, {name: hidden, value: "32"}]
  numTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          volumes:
            - {name: logs, emptyDir: {}}
          initContainers:
            - name: relay
              image: example.com/optjob-controller:1
              restartPolicy: Always
              command: [/optjob-relay, /logs/csv/version_0/metrics.csv]
              volumeMounts: [{name: logs, mountPath: /logs}]
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_lightning.py, --logs=/logs]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--hidden=$(KUBEFLOW_TRAINER_OPT_hidden)"]
              volumeMounts: [{name: logs, mountPath: /logs}]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
