# Tunes Lightning by the table that Trainer.validate prints.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: lightning-validate
spec:
  objectives:
    - {metric: val_loss, direction: Minimize}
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
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_lightning.py, --validate, --epochs=3]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--hidden=$(KUBEFLOW_TRAINER_OPT_hidden)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
