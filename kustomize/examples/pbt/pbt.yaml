# Finds a schedule for the learning rate of noisy gradient descent, in eight generations of four trials.
# Each trial loads its parent's checkpoint, trains a little more, and saves a checkpoint under its own name.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: pbt
spec:
  objectives:
    - metric: loss
  searchAlgorithm:
    pbt: {seed: 7, populationSize: 4}
  parameters:
    - name: lr
      searchSpace:
        logUniform: {min: "0.001", max: "1"}
  numTrials: 32
  parallelTrials: 4
  jobTemplate:
    spec:
      template:
        spec:
          volumes:
            - name: checkpoints
              persistentVolumeClaim: {claimName: pbt-checkpoints}
          containers:
            - name: train
              image: python:3.13-slim
              volumeMounts:
                - {name: checkpoints, mountPath: /tmp/checkpoints}
              command:
                - python3
                - -uc
                - |
                  import json, os, pathlib, random

                  lr = float(os.environ["KUBEFLOW_TRAINER_OPT_lr"])
                  checkpoints = pathlib.Path("/tmp/checkpoints")
                  checkpoints.mkdir(exist_ok=True)

                  # A checkpoint holds the model and its progress, but not the hyperparameters: those may have changed.
                  step, weights = 0, [1.0] * 20
                  if parent := os.environ["OPTJOB_PARENT_TRIAL_NAME"]:
                      step, weights = json.loads((checkpoints / parent).read_text())

                  random.seed(os.environ["OPTJOB_TRIAL_INDEX"])
                  for step in range(step + 1, step + 21):
                      weights = [w - lr * random.gauss(w, 0.5) for w in weights]

                  # Several trials may load one parent, so never write to its checkpoint.
                  (checkpoints / os.environ["OPTJOB_TRIAL_NAME"]).write_text(json.dumps([step, weights]))
                  print(f"step={step} loss={sum(w * w for w in weights):.6g}")
