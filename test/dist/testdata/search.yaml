apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: NAME
spec:
  objectives: [{metric: loss}]
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "3", "6"]}
  numTrials: 3
  parallelTrials: 3
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: busybox:realnode
              command:
                - /bin/sh
                - -c
                - |
                  x=$(KUBEFLOW_TRAINER_OPT_x)
                  # The best trial of the search named held waits for the file /go.
                  while [ "NAME $x" = "held 3" ] && [ ! -e /go ]; do sleep 1; done
                  let "loss = (x - 3) * (x - 3) + 1"
                  echo "loss=$loss"
