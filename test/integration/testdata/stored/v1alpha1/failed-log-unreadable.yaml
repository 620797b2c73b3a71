# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T03:32:42Z"
  generation: 1
  name: search
  namespace: recording-s9h5b
  uid: 27380d53-55bf-4d20-b7f9-ec4c3e92f2a1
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
              [ $i = 0 ] || echo "loss=$x"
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
  completionTime: "2026-12-29T03:32:42Z"
  conditions:
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: No trial has been created yet
    observedGeneration: 1
    reason: NoTrialYet
    status: Unknown
    type: Created
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: 'Trial search-0949cb63-0: there is no result, because its log is empty,
      as it also is just after a rotation; a result in /dev/termination-log needs
      no log'
    observedGeneration: 1
    reason: LogUnreadable
    status: "False"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: The only trial has finished, and no trial succeeded
    observedGeneration: 1
    reason: NoSuccessfulTrial
    status: "True"
    type: Failed
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/1
  seed: 1581760766
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T03:32:42Z"
  state: Failed
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T03:32:42Z"
    creationTime: "2026-12-29T03:32:42Z"
    index: 0
    parameters:
    - name: x
      value: "0.1591"
    reason: MetricsUnavailable
    startTime: "2026-12-29T03:32:42Z"
    state: Failed
    trainJobName: search-0949cb63-0
