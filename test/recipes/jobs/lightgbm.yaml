# Tunes LightGBM by the lines of its log_evaluation callback.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: lightgbm
spec:
  objectives:
    - {metric: valid's auc, direction: Maximize}
  metrics:
    additional: [train's auc]
  pruneAlgorithm:
    maxSteps: 810
    asha: {minSteps: 30}
  searchAlgorithm:
    random: {seed: 14}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.001", max: "0.3"}}}
    - {name: leaves, searchSpace: {uniform: {min: "8", max: "40", type: Int}}}
  # With this seed, the point after this one learns too slowly, and shows the pruner at work.
  startingPoints:
    - parameters: [{name: lr, value: "0.1"}, {name: leaves, value: "31"}]
  numTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_lightgbm.py]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--leaves=$(KUBEFLOW_TRAINER_OPT_leaves)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
