apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:28:25Z"
  generation: 1
  name: quickstart
  namespace: default
  resourceVersion: "448"
  uid: c41ed4a9-8ab2-4864-8168-7fe77d0fff6b
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - command:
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
            image: python:3.13-slim
            name: train
  numTrials: 25
  objectives:
  - direction: Minimize
    metric: val_loss
    strategy: Last
  parallelTrials: 3
  parameters:
  - name: lr
    searchSpace:
      logUniform:
        max: "0.05"
        min: "0.0001"
        type: Float
  - name: hidden
    searchSpace:
      uniform:
        max: "24"
        min: "2"
        type: Int
  - name: activation
    searchSpace:
      categorical:
        choices:
        - tanh
        - relu
  retainTrials: All
  searchAlgorithm:
    bayesian:
      seed: 7
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:29:23Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:28:26Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:29:23Z"
    message: All 25 trials have finished
    observedGeneration: 1
    reason: MaxTrialsReached
    status: "True"
    type: Complete
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 25/25
  result:
    metrics:
    - name: val_loss
      value: "0.01099"
    parameters:
    - name: lr
      value: "0.049688"
    - name: hidden
      value: "16"
    - name: activation
      value: tanh
    trainJobName: quickstart-168a9a01-22
  seed: 7
  selector: trainer.kubeflow.org/optimization-job=quickstart
  startTime: "2026-12-25T08:28:25Z"
  state: Complete
  succeeded: 25
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:28:31Z"
    creationTime: "2026-12-25T08:28:25Z"
    index: 0
    metrics:
    - name: val_loss
      value: "0.32598"
    parameters:
    - name: lr
      value: "0.000341973"
    - name: hidden
      value: "7"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:26Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:28:35Z"
    creationTime: "2026-12-25T08:28:25Z"
    index: 1
    metrics:
    - name: val_loss
      value: "0.05268"
    parameters:
    - name: lr
      value: "0.00370525"
    - name: hidden
      value: "19"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:26Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-1
  - completionIndex: 3
    completionTime: "2026-12-25T08:28:37Z"
    creationTime: "2026-12-25T08:28:25Z"
    index: 2
    metrics:
    - name: val_loss
      value: "0.09168"
    parameters:
    - name: lr
      value: "0.000616662"
    - name: hidden
      value: "24"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:26Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-2
  - completionIndex: 2
    completionTime: "2026-12-25T08:28:36Z"
    creationTime: "2026-12-25T08:28:31Z"
    index: 3
    metrics:
    - name: val_loss
      value: "0.01376"
    parameters:
    - name: lr
      value: "0.0357525"
    - name: hidden
      value: "8"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:32Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-3
  - completionIndex: 5
    completionTime: "2026-12-25T08:28:41Z"
    creationTime: "2026-12-25T08:28:35Z"
    index: 4
    metrics:
    - name: val_loss
      value: "0.35238"
    parameters:
    - name: lr
      value: "0.000132428"
    - name: hidden
      value: "15"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:35Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-4
  - completionIndex: 4
    completionTime: "2026-12-25T08:28:40Z"
    creationTime: "2026-12-25T08:28:36Z"
    index: 5
    metrics:
    - name: val_loss
      value: "0.21661"
    parameters:
    - name: lr
      value: "0.00591641"
    - name: hidden
      value: "3"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:37Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-5
  - completionIndex: 6
    completionTime: "2026-12-25T08:28:43Z"
    creationTime: "2026-12-25T08:28:37Z"
    index: 6
    metrics:
    - name: val_loss
      value: "0.08081"
    parameters:
    - name: lr
      value: "0.00155808"
    - name: hidden
      value: "11"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:37Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-6
  - completionIndex: 8
    completionTime: "2026-12-25T08:28:48Z"
    creationTime: "2026-12-25T08:28:40Z"
    index: 7
    metrics:
    - name: val_loss
      value: "0.01562"
    parameters:
    - name: lr
      value: "0.0206029"
    - name: hidden
      value: "21"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:40Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-7
  - completionIndex: 9
    completionTime: "2026-12-25T08:28:51Z"
    creationTime: "2026-12-25T08:28:42Z"
    index: 8
    metrics:
    - name: val_loss
      value: "0.06934"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "24"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:42Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-8
  - completionIndex: 7
    completionTime: "2026-12-25T08:28:48Z"
    creationTime: "2026-12-25T08:28:43Z"
    index: 9
    metrics:
    - name: val_loss
      value: "0.01308"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "13"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:43Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-9
  - completionIndex: 10
    completionTime: "2026-12-25T08:28:52Z"
    creationTime: "2026-12-25T08:28:48Z"
    index: 10
    metrics:
    - name: val_loss
      value: "0.26793"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "2"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:48Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-10
  - completionIndex: 11
    completionTime: "2026-12-25T08:28:56Z"
    creationTime: "2026-12-25T08:28:49Z"
    index: 11
    metrics:
    - name: val_loss
      value: "0.01302"
    parameters:
    - name: lr
      value: "0.0271579"
    - name: hidden
      value: "14"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:50Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-11
  - completionIndex: 13
    completionTime: "2026-12-25T08:28:59Z"
    creationTime: "2026-12-25T08:28:51Z"
    index: 12
    metrics:
    - name: val_loss
      value: "0.01564"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "24"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:51Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-12
  - completionIndex: 12
    completionTime: "2026-12-25T08:28:57Z"
    creationTime: "2026-12-25T08:28:52Z"
    index: 13
    metrics:
    - name: val_loss
      value: "0.01299"
    parameters:
    - name: lr
      value: "0.029361"
    - name: hidden
      value: "10"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:52Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-13
  - completionIndex: 14
    completionTime: "2026-12-25T08:29:04Z"
    creationTime: "2026-12-25T08:28:56Z"
    index: 14
    metrics:
    - name: val_loss
      value: "0.07027"
    parameters:
    - name: lr
      value: "0.0335418"
    - name: hidden
      value: "11"
    - name: activation
      value: relu
    startTime: "2026-12-25T08:28:57Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-14
  - completionIndex: 15
    completionTime: "2026-12-25T08:29:05Z"
    creationTime: "2026-12-25T08:28:57Z"
    index: 15
    metrics:
    - name: val_loss
      value: "0.01177"
    parameters:
    - name: lr
      value: "0.0497241"
    - name: hidden
      value: "17"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:58Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-15
  - completionIndex: 16
    completionTime: "2026-12-25T08:29:05Z"
    creationTime: "2026-12-25T08:28:59Z"
    index: 16
    metrics:
    - name: val_loss
      value: "0.01399"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "10"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:28:59Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-16
  - completionIndex: 17
    completionTime: "2026-12-25T08:29:10Z"
    creationTime: "2026-12-25T08:29:04Z"
    index: 17
    metrics:
    - name: val_loss
      value: "0.01164"
    parameters:
    - name: lr
      value: "0.0325096"
    - name: hidden
      value: "12"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:04Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-17
  - completionIndex: 18
    completionTime: "2026-12-25T08:29:11Z"
    creationTime: "2026-12-25T08:29:05Z"
    index: 18
    metrics:
    - name: val_loss
      value: "0.01295"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "19"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:05Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-18
  - completionIndex: 19
    completionTime: "2026-12-25T08:29:12Z"
    creationTime: "2026-12-25T08:29:05Z"
    index: 19
    metrics:
    - name: val_loss
      value: "0.01100"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "16"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:06Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-19
  - completionIndex: 20
    completionTime: "2026-12-25T08:29:16Z"
    creationTime: "2026-12-25T08:29:10Z"
    index: 20
    metrics:
    - name: val_loss
      value: "0.01350"
    parameters:
    - name: lr
      value: "0.0184704"
    - name: hidden
      value: "11"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:10Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-20
  - completionIndex: 21
    completionTime: "2026-12-25T08:29:17Z"
    creationTime: "2026-12-25T08:29:12Z"
    index: 21
    metrics:
    - name: val_loss
      value: "0.01173"
    parameters:
    - name: lr
      value: "0.0318134"
    - name: hidden
      value: "12"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:12Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-21
  - completionIndex: 22
    completionTime: "2026-12-25T08:29:20Z"
    creationTime: "2026-12-25T08:29:13Z"
    index: 22
    metrics:
    - name: val_loss
      value: "0.01099"
    parameters:
    - name: lr
      value: "0.049688"
    - name: hidden
      value: "16"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:13Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-22
  - completionIndex: 23
    completionTime: "2026-12-25T08:29:22Z"
    creationTime: "2026-12-25T08:29:16Z"
    index: 23
    metrics:
    - name: val_loss
      value: "0.01173"
    parameters:
    - name: lr
      value: "0.0336756"
    - name: hidden
      value: "17"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:16Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-23
  - completionIndex: 24
    completionTime: "2026-12-25T08:29:23Z"
    creationTime: "2026-12-25T08:29:17Z"
    index: 24
    metrics:
    - name: val_loss
      value: "0.01261"
    parameters:
    - name: lr
      value: "0.05"
    - name: hidden
      value: "22"
    - name: activation
      value: tanh
    startTime: "2026-12-25T08:29:18Z"
    state: Succeeded
    trainJobName: quickstart-168a9a01-24
