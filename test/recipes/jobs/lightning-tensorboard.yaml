# Tunes Lightning by its TensorBoard events, through the relay.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: lightning-tensorboard
spec:
  objectives:
    - {metric: val_loss, direction: Minimize}
  metrics:
    container: relay
  searchAlgorithm:
    random: {seed: 1}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.0001", max: "0.05"}}}
    - {name: hidden, searchSpace: {uniform: {min: "16", max: "64", type: Int}}}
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
              command: [/optjob-relay, /logs/tensorboard]
              volumeMounts: [{name: logs, mountPath: /logs}]
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_lightning.py, --logs=/logs, --epochs=3]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--hidden=$(KUBEFLOW_TRAINER_OPT_hidden)"]
              volumeMounts: [{name: logs, mountPath: /logs}]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
