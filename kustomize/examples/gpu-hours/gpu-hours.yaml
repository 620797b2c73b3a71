# Searches until its trials have held a GPU for 18 seconds in all. The local cluster runs it without one.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: gpu-hours
spec:
  objectives:
    - {metric: loss}
  searchAlgorithm:
    bayesian: {seed: 1}
  parameters:
    - name: x
      searchSpace:
        uniform: {min: "0", max: "1"}
  numTrials: 100
  parallelTrials: 2
  maxGPUHours: "0.005"
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: python:3.13-slim
              command: [python3, -c, "import time; time.sleep(2); print('loss =', ($(KUBEFLOW_TRAINER_OPT_x) - 0.3) ** 2)"]
              resources:
                limits: {nvidia.com/gpu: 1}
