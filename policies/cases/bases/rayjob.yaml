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
    apiVersion: ray.io/v1
    kind: RayJob
    resource: rayjobs
    success: {field: status.jobStatus, values: [SUCCEEDED]}
    failure: {field: status.jobDeploymentStatus, values: [Failed]}
    spec:
      entrypoint: python train.py
      rayClusterSpec:
        headGroupSpec:
          template:
            spec:
              containers:
                - {name: head, image: "ray:2", resources: {limits: {cpu: 1}}}
        workerGroupSpecs:
          - groupName: small
            replicas: 1
            maxReplicas: 4
            numOfHosts: 2
            template:
              spec:
                containers:
                  - {name: worker, image: "ray:2", resources: {limits: {cpu: 1}}}
