# Tunes gradient descent. Nine points get 3 epochs, the best three of them 9, and the best of those 27.
# Two more brackets start fewer points with more epochs.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: hyperband
spec:
  objectives:
    - metric: loss
  searchAlgorithm:
    hyperband: {seed: 7, resourceParameter: epochs}
  parameters:
    - name: lr
      searchSpace:
        logUniform: {min: "0.001", max: "1"}
    - name: momentum
      searchSpace:
        uniform: {min: "0", max: "0.95"}
    - name: epochs
      searchSpace:
        uniform: {min: "3", max: "27", type: Int}
  numTrials: 22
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
                  import os

                  lr = float(os.environ["KUBEFLOW_TRAINER_OPT_lr"])
                  momentum = float(os.environ["KUBEFLOW_TRAINER_OPT_momentum"])
                  epochs = int(os.environ["KUBEFLOW_TRAINER_OPT_epochs"])

                  # A bowl that is 100 times steeper one way than another.
                  curvatures = [1, 0.1, 0.01]
                  weights, velocities = [1.0] * 3, [0.0] * 3
                  for epoch in range(1, epochs + 1):
                      for i, curvature in enumerate(curvatures):
                          velocities[i] = momentum * velocities[i] - lr * curvature * weights[i]
                          weights[i] += velocities[i]
                      loss = sum(c * w * w for c, w in zip(curvatures, weights))
                      print(f"epoch={epoch} loss={loss:.6g}")
