# Looks for the most accurate transformer that answers within 20 ms. A formula stands in for the training.
# While it runs, try: kubectl optjob add constraints hidden=256 heads=8 layers=2
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: constraints
spec:
  objectives:
    - {metric: accuracy, direction: Maximize}
  metrics:
    additional: [latency]
  searchAlgorithm:
    bayesian: {seed: 7}
  parameters:
    - name: hidden
      searchSpace:
        uniform: {min: "64", max: "768", step: "32"}
    - name: heads
      searchSpace:
        uniform: {min: "1", max: "12", type: Int}
    - name: layers
      searchSpace:
        uniform: {min: "1", max: "3", type: Int}
    - name: layer3_units
      searchSpace:
        discrete: {values: ["64", "128", "256"]}
      when: {parameter: layers, values: ["3"]}
  constraints:
    - rule: hidden % heads == 0
    - rule: metrics['latency'] <= 20
  # kubectl optjob continue writes these from an earlier search.
  priorTrials:
    - parameters: [{name: hidden, value: "128"}, {name: heads, value: "4"}, {name: layers, value: "1"}]
      metrics: [{name: accuracy, value: "0.7698"}, {name: latency, value: "3.6"}]
  numTrials: 30
  parallelTrials: 2
  maxTrialsWithoutImprovement: 12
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
                  import json, math, os

                  point = json.loads(os.environ["OPTJOB_PARAMETERS"])
                  assert point["hidden"] % point["heads"] == 0

                  units = point["hidden"] * point["layers"] + point.get("layer3_units", 0)
                  accuracy = 0.95 - 2 / math.sqrt(units) - 0.01 * math.log2(point["heads"] / 6) ** 2
                  print(f"accuracy={accuracy:.4f} latency={units / 40 + point['heads'] / 10:.1f}")
