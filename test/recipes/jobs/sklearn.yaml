# Tunes scikit-learn's MLPClassifier by its verbose output.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: sklearn
spec:
  objectives:
    - {metric: Validation score, direction: Maximize}
  metrics:
    additional: [loss]
  searchAlgorithm:
    random: {seed: 1}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.002", max: "0.05"}}}
    - {name: hidden, searchSpace: {uniform: {min: "16", max: "64", type: Int}}}
  numTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_sklearn.py]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--hidden=$(KUBEFLOW_TRAINER_OPT_hidden)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
