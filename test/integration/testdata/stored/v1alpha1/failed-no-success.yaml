# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:12Z"
  generation: 1
  name: search
  namespace: recording-cvvhw
  uid: 8e0a1e21-e2cb-4672-97f8-2db6fb128791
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
              [ $i != 0 ] && echo "loss=$x"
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
  completionTime: "2026-12-25T08:21:12Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:12Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:12Z"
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
  seed: 2339782082
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:12Z"
  state: Failed
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:12Z"
    creationTime: "2026-12-25T08:21:12Z"
    index: 0
    parameters:
    - name: x
      value: "0.232052"
    reason: TrainJobFailed
    startTime: "2026-12-25T08:21:12Z"
    state: Failed
    trainJobName: search-95cbbdcc-0
