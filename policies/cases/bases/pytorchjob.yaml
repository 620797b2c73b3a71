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
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    resource: pytorchjobs
    spec:
      pytorchReplicaSpecs:
        Master:
          template:
            spec:
              containers:
                - {name: pytorch, image: "trainer:1", command: [python, train.py], resources: {limits: {cpu: 1}}}
        Worker:
          replicas: 3
          template:
            spec:
              containers:
                - {name: pytorch, image: "trainer:1", command: [python, train.py], resources: {limits: {cpu: 2}}}
