# Tunes gradient descent at evenly spread points. From epoch 4 on, a trial that is worse than the median is stopped.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: median
spec:
  objectives:
    - metric: loss
  searchAlgorithm:
    sobol: {seed: 7}
  pruneAlgorithm:
    stepMetric: epoch
    median: {minSteps: 4}
  parameters:
    - name: lr
      searchSpace:
        logUniform: {min: "0.001", max: "1"}
    - name: momentum
      searchSpace:
        uniform: {min: "0", max: "0.95"}
  numTrials: 16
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
                  import os, time

                  lr = float(os.environ["KUBEFLOW_TRAINER_OPT_lr"])
                  momentum = float(os.environ["KUBEFLOW_TRAINER_OPT_momentum"])

                  # A bowl that is 100 times steeper one way than another.
                  curvatures = [1, 0.1, 0.01]
                  weights, velocities = [1.0] * 3, [0.0] * 3
                  for epoch in range(1, 41):
                      for i, curvature in enumerate(curvatures):
                          velocities[i] = momentum * velocities[i] - lr * curvature * weights[i]
                          weights[i] += velocities[i]
                      loss = sum(c * w * w for c, w in zip(curvatures, weights))
                      print(f"epoch={epoch} loss={loss:.6g}")
                      time.sleep(0.2)  # A real epoch takes long enough to be worth stopping.
