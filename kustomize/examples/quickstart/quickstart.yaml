# Tunes a small neural network that learns a sine wave. Each trial is a Job.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: quickstart
spec:
  objectives:
    - metric: val_loss
      direction: Minimize
  searchAlgorithm:
    bayesian: {seed: 7}
  parameters:
    - name: lr
      searchSpace:
        logUniform: {min: "0.0001", max: "0.05"}
    - name: hidden
      searchSpace:
        uniform: {min: "2", max: "24", type: Int}
    - name: activation
      searchSpace:
        categorical: {choices: [tanh, relu]}
  numTrials: 25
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

                  lr = float(os.environ["KUBEFLOW_TRAINER_OPT_lr"])
                  hidden = int(os.environ["KUBEFLOW_TRAINER_OPT_hidden"])
                  activation, slope = {
                      "tanh": (math.tanh, lambda h: 1 - h * h),
                      "relu": (lambda z: max(z, 0), lambda h: h > 0),
                  }[os.environ["KUBEFLOW_TRAINER_OPT_activation"]]

                  random.seed(0)
                  xs = [random.uniform(-2, 2) for _ in range(1200)]
                  data = [(x, math.sin(3 * x) + random.gauss(0, 0.1)) for x in xs]
                  train, validation = data[:1000], data[1000:]
                  # A hidden unit has an input weight, a bias and an output weight.
                  units = [[random.gauss(0, 1), random.gauss(0, 1), 0] for _ in range(hidden)]

                  def forward(x):
                      hs = [activation(w * x + b) for w, b, _ in units]
                      return hs, sum(h * unit[2] for h, unit in zip(hs, units))

                  for epoch in range(1, 61):
                      random.shuffle(train)
                      for x, y in train:
                          hs, prediction = forward(x)
                          step = lr * max(-1, min(1, prediction - y))
                          for h, unit in zip(hs, units):
                              back = step * unit[2] * slope(h)
                              unit[0] -= back * x
                              unit[1] -= back
                              unit[2] -= step * h
                      loss = sum((forward(x)[1] - y) ** 2 for x, y in validation) / len(validation)
                      print(f"epoch={epoch} val_loss={loss:.5f}")
