# Tunes XGBoost by the mean over the folds of xgboost.cv.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: xgboost-cv
spec:
  objectives:
    - {metric: test-rmse, direction: Minimize}
  metrics:
    additional: [train-rmse]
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
              command: [train_xgboost.py, --cv]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--depth=$(KUBEFLOW_TRAINER_OPT_depth)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
