# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T05:13:35Z"
  generation: 1
  name: search
  namespace: recording-qrgrv
  uid: e4e4825c-86d9-4337-bcfe-95919c5120da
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
              [ $i != 0 ] || { echo "no data" >&2; exit 3; }; [ $i != 1 ] || hold; echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 3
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
  - lastTransitionTime: "2026-12-29T05:13:36Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T05:13:35Z"
    message: The search is under way
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T05:13:46Z"
    message: 'Trial search-e18145dd-1: its Job was deleted and does not go away, so
      it keeps its slot; look at its finalizers, [example.com/hold], or its node'
    observedGeneration: 1
    reason: ChildNotEnding
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 2
  gpuHours: "0"
  observedGeneration: 1
  progress: 2/3
  seed: 3313280847
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T05:13:35Z"
  state: Running
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T05:13:36Z"
    creationTime: "2026-12-29T05:13:35Z"
    exitCode: 3
    index: 0
    message: no data
    parameters:
    - name: x
      value: "0.472984"
    reason: TrainJobFailed
    startTime: "2026-12-29T05:13:35Z"
    state: Failed
    trainJobName: search-e18145dd-0
  - completionIndex: 1
    completionTime: "2026-12-29T05:13:36Z"
    creationTime: "2026-12-29T05:13:36Z"
    index: 1
    message: was deleted before its result was recorded
    parameters:
    - name: x
      value: "0.770136"
    reason: TrainJobDeleted
    startTime: "2026-12-29T05:13:36Z"
    state: Failed
    trainJobName: search-e18145dd-1
