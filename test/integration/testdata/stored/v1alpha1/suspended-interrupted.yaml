# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-30T10:45:59Z"
  generation: 2
  name: search
  namespace: recording-sh6mw
  uid: 307d672b-3821-43ad-aec5-17e609c23de5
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
              [ $i != 0 ] || hold
              for epoch in 1 2 3; do echo "epoch=$epoch loss=$x"; done
              hold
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
    strategy: Best
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "9"
        min: "1"
        type: Int
  pruneAlgorithm:
    median:
      minSteps: 1
      minTrials: 9
    stepMetric: epoch
  retainTrials: All
  searchAlgorithm:
    grid: {}
  suspend: true
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-30T10:45:59Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-30T10:46:02Z"
    message: 'Trial search-848ae29e-1: it was interrupted 3 times in a row without
      a new step, and fails at 10; save checkpoints more often, or use steadier nodes:
      EvictionByEvictionAPI: Eviction API: evicting'
    observedGeneration: 2
    reason: Interrupted
    status: "False"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-30T10:46:02Z"
    message: The search is suspended
    observedGeneration: 2
    reason: Suspended
    status: "True"
    type: Suspended
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 2
  progress: 1/3
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-30T10:45:59Z"
  startingPointsTaken: 0
  state: Suspended
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-30T10:46:01Z"
    creationTime: "2026-12-30T10:45:59Z"
    index: 0
    interruptions: 10
    message: 'was interrupted 10 times in a row without a new step: EvictionByEvictionAPI:
      Eviction API: evicting'
    parameters:
    - name: x
      value: "1"
    reason: Disrupted
    startTime: "2026-12-30T10:46:01Z"
    state: Failed
    trainJobName: search-848ae29e-0
  - creationTime: "2026-12-30T10:46:01Z"
    index: 1
    interruptions: 4
    metrics:
    - name: loss
      value: "2"
    parameters:
    - name: x
      value: "2"
    progress:
      attempt: b90e13a7-7b07-4b8f-a0dd-804487ad97b1/0
      cause: 'EvictionByEvictionAPI: Eviction API: evicting'
      firstStep: "1"
      interrupted: true
      judgedRungs: 2
      lastReport: true
      objectiveSteps:
      - "1"
      resumed: true
      stalls: 3
      step: "3"
      stride: "1"
      time: "2026-12-30T10:46:03Z"
    rungs:
    - "2"
    - "2"
    state: Pending
    trainJobName: search-848ae29e-1
