# Tunes Lightning by its tqdm progress bar, which counts epochs from 0.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: lightning
spec:
  objectives:
    - {metric: val_loss, direction: Minimize}
  pruneAlgorithm:
    stepMetric: Epoch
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
  numTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_lightning.py, --tqdm]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--hidden=$(KUBEFLOW_TRAINER_OPT_hidden)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
