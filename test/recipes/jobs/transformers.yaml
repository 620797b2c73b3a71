# Tunes Transformers by the results that its Trainer prints after each evaluation.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: transformers
spec:
  objectives:
    - {metric: eval_loss, direction: Minimize}
  pruneAlgorithm:
    stepMetric: epoch
    maxSteps: 18
    median: {minTrials: 1}
  searchAlgorithm:
    random: {seed: 14}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "0.00001", max: "0.01"}}}
    - {name: decay, searchSpace: {uniform: {min: "0", max: "0.1"}}}
  # With this seed, the point after this one learns too slowly, and shows the pruner at work.
  startingPoints:
    - parameters: [{name: lr, value: "0.003"}, {name: decay, value: "0.01"}]
  numTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: example.com/recipes:1
              command: [train_transformers.py]
              args: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)", "--decay=$(KUBEFLOW_TRAINER_OPT_decay)"]
              env:
                - {name: PYTHONUNBUFFERED, value: "1"}
                - {name: HF_HUB_OFFLINE, value: "1"}
                - {name: HF_HUB_DISABLE_TELEMETRY, value: "1"}
