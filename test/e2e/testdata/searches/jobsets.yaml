apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: jobsets
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["2", "7"]}
  numTrials: 2
  parallelTrials: 2
  workloadTemplate:
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    resource: jobsets
    spec:
      replicatedJobs:
        - name: leader
          template:
            spec:
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: lead
                      image: IMAGE-trial
                      args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"]
        - name: workers
          replicas: 2
          template:
            spec:
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: work
                      image: IMAGE-trial
