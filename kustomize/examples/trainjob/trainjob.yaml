# Tries a grid of settings for fitting a line. Each trial is a TrainJob that prints its metric, so a real
# cluster needs Kubeflow Trainer and its torch-distributed runtime, but not Trainer's status server.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: line-fit
spec:
  objectives:
    - metric: loss
      direction: Minimize
  searchAlgorithm:
    grid: {}
  parameters:
    - name: lr
      searchSpace:
        discrete: {values: ["0.01", "0.1", "0.5"]}
    - name: momentum
      searchSpace:
        uniform: {min: "0", max: "0.8", step: "0.4"}
  numTrials: 9
  parallelTrials: 3
  trainJobTemplate:
    spec:
      runtimeRef:
        name: torch-distributed
      trainer:
        image: python:3.13-slim
        command:
          - python3
          - -uc
          - |
            import sys

            lr, momentum = map(float, sys.argv[1:])
            data = [(x / 10, 3 * x / 10) for x in range(-10, 11)]
            weight = velocity = 0
            for epoch in range(1, 21):
                gradient = sum(2 * (weight * x - y) * x for x, y in data) / len(data)
                velocity = momentum * velocity - lr * gradient
                weight += velocity
                loss = sum((weight * x - y) ** 2 for x, y in data) / len(data)
                print(f"epoch={epoch} loss={loss:.4g}")
        args:
          - $(KUBEFLOW_TRAINER_OPT_lr)
          - $(KUBEFLOW_TRAINER_OPT_momentum)
