# Tunes XGBoost by the second entry of its eval_set.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: xgboost
spec:
  objectives:
    # Early stopping prints rounds past the model that it keeps.
    - {metric: validation_1-rmse, direction: Minimize, strategy: Best}
  metrics:
    additional: [validation_0-rmse]
  searchAlgorithm:
    random: {seed: 1}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.05", max: "0.5"}}}
    - {name: depth, searchSpace: {uniform: {min: "2", max: "6", type: Int}}}
  numTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_xgboost.py]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--depth=$(KUBEFLOW_TRAINER_OPT_depth)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
