apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
  numTrials: 4
  parallelTrials: 2
  workloadTemplate:
    apiVersion: example.com/v1
    kind: Simulation
    resource: simulations
    success: {condition: Done}
    failure: {condition: Broken}
    reporter: {matchLabels: {example.com/role: leader}}
    spec:
      stages: [warm, run]
      template:
        spec:
          containers:
            - {name: train, image: "trainer:1", command: [python, train.py]}
