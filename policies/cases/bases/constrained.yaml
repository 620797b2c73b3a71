apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  metrics: {additional: [latency, p99 ms]}
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
    - {name: hidden, searchSpace: {uniform: {min: "64", max: "512", type: Int}}}
    - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
  numTrials: 4
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - {name: train, image: "trainer:1", command: [python, train.py]}
