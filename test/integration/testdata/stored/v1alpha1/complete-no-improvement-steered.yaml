# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T21:54:08Z"
  generation: 2
  name: search
  namespace: recording-nps49
  uid: 2162d337-d535-4286-9a86-5631611f7808
spec:
  constraints:
  - rule: x % 2 == 1
  - rule: metrics['latency'] < 20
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
              [ $i != 2 ] || hold; echo "loss=$x latency=$((x == 1 ? 30 : 10))"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  maxTrialsWithoutImprovement: 3
  metrics:
    additional:
    - latency
  numTrials: 9
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "20"
        min: "1"
        type: Int
  - name: width
    searchSpace:
      discrete:
        values:
        - "8"
    when:
      parameter: x
      values:
      - "3"
  priorTrials:
  - metrics:
    - name: loss
      value: "0.5"
    - name: latency
      value: "8"
    parameters:
    - name: x
      value: "5"
  retainTrials: All
  searchAlgorithm:
    grid: {}
  startingPoints:
  - parameters:
    - name: x
      value: "19"
  suspend: false
status:
  active: 0
  completionTime: "2026-12-29T21:54:09Z"
  conditions:
  - lastTransitionTime: "2026-12-29T21:54:08Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T21:54:08Z"
    message: No trial is in trouble
    observedGeneration: 2
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-29T21:54:09Z"
    message: The last 3 trials, as many as maxTrialsWithoutImprovement allows, found
      nothing better
    observedGeneration: 2
    reason: NoImprovement
    status: "True"
    type: Complete
  earlyStopped: 1
  failed: 0
  gpuHours: "0"
  observedGeneration: 2
  progress: 5/9
  result:
    metrics:
    - name: loss
      value: "3"
    - name: latency
      value: "10"
    parameters:
    - name: x
      value: "3"
    - name: width
      value: "8"
    trainJobName: search-79fa5ac1-1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T21:54:08Z"
  startingPointsTaken: 1
  state: Complete
  succeeded: 4
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T21:54:08Z"
    creationTime: "2026-12-29T21:54:08Z"
    index: 0
    metrics:
    - name: loss
      value: "1"
    - name: latency
      value: "30"
    parameters:
    - name: x
      value: "1"
    reason: ConstraintViolated
    startTime: "2026-12-29T21:54:08Z"
    state: Succeeded
    trainJobName: search-79fa5ac1-0
  - completionIndex: 1
    completionTime: "2026-12-29T21:54:08Z"
    creationTime: "2026-12-29T21:54:08Z"
    index: 1
    metrics:
    - name: loss
      value: "3"
    - name: latency
      value: "10"
    parameters:
    - name: x
      value: "3"
    - name: width
      value: "8"
    startTime: "2026-12-29T21:54:08Z"
    state: Succeeded
    trainJobName: search-79fa5ac1-1
  - completionIndex: 2
    completionTime: "2026-12-29T21:54:09Z"
    creationTime: "2026-12-29T21:54:08Z"
    index: 2
    parameters:
    - name: x
      value: "7"
    reason: StoppedByUser
    startTime: "2026-12-29T21:54:08Z"
    state: EarlyStopped
    trainJobName: search-79fa5ac1-2
  - completionIndex: 3
    completionTime: "2026-12-29T21:54:09Z"
    creationTime: "2026-12-29T21:54:09Z"
    index: 3
    metrics:
    - name: loss
      value: "19"
    - name: latency
      value: "10"
    parameters:
    - name: x
      value: "19"
    startTime: "2026-12-29T21:54:09Z"
    state: Succeeded
    trainJobName: search-79fa5ac1-3
  - completionIndex: 4
    completionTime: "2026-12-29T21:54:09Z"
    creationTime: "2026-12-29T21:54:09Z"
    index: 4
    metrics:
    - name: loss
      value: "9"
    - name: latency
      value: "10"
    parameters:
    - name: x
      value: "9"
    startTime: "2026-12-29T21:54:09Z"
    state: Succeeded
    trainJobName: search-79fa5ac1-4
