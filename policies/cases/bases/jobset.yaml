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
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    resource: jobsets
    spec:
      replicatedJobs:
        - name: workers
          replicas: 2
          template:
            spec:
              parallelism: 3
              completions: 3
              template:
                spec:
                  containers:
                    - {name: train, image: "trainer:1", command: [python, train.py], resources: {limits: {cpu: 1}}}
