# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:28Z"
  generation: 2
  name: search
  namespace: recording-mrdjz
  uid: 4936eab5-efc2-4ebc-a59c-d2cb316bd387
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
              [ $i != 3 ] || hold; echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 6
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
  searchAlgorithm:
    pbt:
      populationSize: 2
      resamplePercent: 25
      seed: 1
      truncationPercent: 50
  suspend: true
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:29Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:32Z"
    message: The search is suspended
    observedGeneration: 2
    reason: Suspended
    status: "True"
    type: Suspended
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 2
  progress: 3/6
  result:
    metrics:
    - name: loss
      value: "0.300826"
    parameters:
    - name: x
      value: "0.300826"
    trainJobName: search-a0ea7567-2
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:28Z"
  state: Suspended
  succeeded: 3
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:29Z"
    creationTime: "2026-12-25T08:21:28Z"
    index: 0
    metrics:
    - name: loss
      value: "0.888437"
    parameters:
    - name: x
      value: "0.888437"
    startTime: "2026-12-25T08:21:29Z"
    state: Succeeded
    trainJobName: search-a0ea7567-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:30Z"
    creationTime: "2026-12-25T08:21:29Z"
    index: 1
    metrics:
    - name: loss
      value: "0.361235"
    parameters:
    - name: x
      value: "0.361235"
    startTime: "2026-12-25T08:21:29Z"
    state: Succeeded
    trainJobName: search-a0ea7567-1
  - completionIndex: 2
    completionTime: "2026-12-25T08:21:31Z"
    creationTime: "2026-12-25T08:21:30Z"
    index: 2
    metrics:
    - name: loss
      value: "0.300826"
    parameters:
    - name: x
      value: "0.300826"
    parentTrial: search-a0ea7567-1
    startTime: "2026-12-25T08:21:30Z"
    state: Succeeded
    trainJobName: search-a0ea7567-2
  - creationTime: "2026-12-25T08:21:31Z"
    index: 3
    parameters:
    - name: x
      value: "0.361235"
    parentTrial: search-a0ea7567-1
    state: Pending
    trainJobName: search-a0ea7567-3
