# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:13Z"
  generation: 1
  name: search
  namespace: recording-fdrm9
  uid: 38b7f919-12f9-4b75-a841-7ebf35ddec28
spec:
  numTrials: 2
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      logUniform:
        max: "0.1"
        min: "1e-5"
        type: Float
  retainTrials: All
  suspend: false
  trainJobTemplate:
    metadata:
      labels:
        team: vision
    spec:
      managedBy: trainer.kubeflow.org/trainjob-controller
      runtimeRef:
        apiGroup: trainer.kubeflow.org
        kind: ClusterTrainingRuntime
        name: unused
      suspend: false
      trainer:
        command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          echo "loss=$x"
        env:
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
