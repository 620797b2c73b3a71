# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  annotations:
    trainer.kubeflow.org/history: search
  creationTimestamp: "2026-12-31T09:49:09Z"
  generation: 1
  name: search
  namespace: recording-lvm6c
  uid: 52468840-ddee-45ec-9a36-6d00734f8630
spec:
  jobTemplate:
    metadata:
      labels:
        team: vision
    spec:
      template:
        metadata: {}
        spec:
          containers:
          - command:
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
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 1
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "1"
        min: "0"
        type: Float
  retainTrials: All
  suspend: false
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-31T09:49:14Z"
    message: This is a saved copy of a job that had trials, and it has none. Put them
      back with kubectl optjob restore FILE, or start afresh with kubectl annotate
      optjob search --namespace recording-lvm6c trainer.kubeflow.org/history-
    observedGeneration: 1
    reason: HistoryMissing
    status: "False"
    type: Created
  - lastTransitionTime: "2026-12-31T09:49:14Z"
    message: This is a saved copy of a job that had trials, and it has none. Put them
      back with kubectl optjob restore FILE, or start afresh with kubectl annotate
      optjob search --namespace recording-lvm6c trainer.kubeflow.org/history-
    observedGeneration: 1
    reason: HistoryMissing
    status: "True"
    type: Stalled
  earlyStopped: 0
  failed: 0
  observedGeneration: 1
  state: Blocked
  succeeded: 0
