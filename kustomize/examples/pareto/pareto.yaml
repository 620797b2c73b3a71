# Trades the error of a nearest-neighbour model against the examples that it must store.
# status.paretoFront names the trials that no other beats in both.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: pareto
spec:
  objectives:
    - metric: val_loss
    - metric: kilobytes
  searchAlgorithm:
    tpe: {seed: 7}
  parameters:
    - name: examples
      searchSpace:
        logUniform: {min: "20", max: "1000", type: Int}
    - name: neighbours
      searchSpace:
        uniform: {min: "1", max: "20", type: Int}
  numTrials: 24
  parallelTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: python:3.13-slim
              command:
                - python3
                - -uc
                - |
                  import math, os, random

                  examples = int(os.environ["KUBEFLOW_TRAINER_OPT_examples"])
                  neighbours = int(os.environ["KUBEFLOW_TRAINER_OPT_neighbours"])

                  random.seed(0)
                  xs = [random.uniform(-2, 2) for _ in range(1200)]
                  data = [(x, math.sin(3 * x) + random.gauss(0, 0.3)) for x in xs]
                  stored, validation = data[:examples], data[1000:]

                  def predict(x):
                      nearest = sorted(stored, key=lambda example: abs(example[0] - x))[:neighbours]
                      return sum(y for _, y in nearest) / neighbours

                  loss = sum((predict(x) - y) ** 2 for x, y in validation) / len(validation)
                  print(f"val_loss={loss:.5f} kilobytes={examples * 16 / 1000}")
