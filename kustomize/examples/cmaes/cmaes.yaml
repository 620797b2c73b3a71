# Tunes the gains of a controller that steers a cart to a mark, starting with the gains in use today.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: cmaes
spec:
  objectives:
    - metric: cost
  searchAlgorithm:
    cmaes: {seed: 7}
  parameters:
    - name: stiffness
      searchSpace:
        logUniform: {min: "0.1", max: "100"}
    - name: damping
      searchSpace:
        logUniform: {min: "0.1", max: "30"}
  startingPoints:
    - parameters:
        - {name: stiffness, value: "2"}
        - {name: damping, value: "1"}
  numTrials: 30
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

                  stiffness = float(os.environ["KUBEFLOW_TRAINER_OPT_stiffness"])
                  damping = float(os.environ["KUBEFLOW_TRAINER_OPT_damping"])

                  # Both the distance from the mark and the force cost something.
                  distance, speed, cost, dt = 1.0, 0.0, 0.0, 0.01
                  for _ in range(1000):
                      force = -stiffness * distance - damping * speed
                      speed += force * dt
                      distance += speed * dt
                      cost += (distance**2 + 0.01 * force**2) * dt
                  print(f"cost={cost:.5f}")
