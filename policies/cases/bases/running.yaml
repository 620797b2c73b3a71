apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
  numTrials: 4
  parallelTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - {name: train, image: "trainer:1", command: [python, train.py]}
status:
  seed: 7
  trials:
    - {trainJobName: tune-0, index: 0, state: Succeeded, parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "0.5"}]}
    - {trainJobName: tune-1, index: 1, state: Running, parameters: [{name: lr, value: "0.02"}]}
