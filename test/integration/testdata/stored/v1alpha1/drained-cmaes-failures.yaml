# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:06Z"
  generation: 2
  name: search
  namespace: recording-gf4mg
  uid: ce6ea497-0f29-4cc5-8a0b-c212a6f22444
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
              case $i in 2) exit 1;; 3) echo done;; 4) echo loss=nan;; 6) hold;; *) echo "loss=$x";; esac
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 9
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 0
  parameters:
  - name: x
    searchSpace:
      normal:
        max: "3"
        mean: "0"
        min: "-3"
        stdDev: "1"
  - name: lr
    searchSpace:
      logNormal:
        max: "1"
        mean: "-6.9"
        min: "1e-6"
        stdDev: "2.3"
  retainTrials: None
  searchAlgorithm:
    cmaes:
      populationSize: 2
      seed: 1
  suspend: false
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:06Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  earlyStopped: 0
  failed: 4
  gpuHours: "0"
  observedGeneration: 2
  progress: 7/9
  result:
    metrics:
    - name: loss
      value: "-1.5328"
    parameters:
    - name: x
      value: "-1.5328"
    - name: lr
      value: "0.001561"
    trainJobName: search-ed3c5da8-5
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:06Z"
  state: Running
  succeeded: 3
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:06Z"
    creationTime: "2026-12-25T08:21:06Z"
    index: 0
    metrics:
    - name: loss
      value: "0.975917"
    parameters:
    - name: x
      value: "0.975917"
    - name: lr
      value: "0.000622677"
    startTime: "2026-12-25T08:21:06Z"
    state: Succeeded
    trainJobName: search-ed3c5da8-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:07Z"
    creationTime: "2026-12-25T08:21:06Z"
    index: 1
    metrics:
    - name: loss
      value: "-0.429455"
    parameters:
    - name: x
      value: "-0.429455"
    - name: lr
      value: "0.00181566"
    startTime: "2026-12-25T08:21:07Z"
    state: Succeeded
    trainJobName: search-ed3c5da8-1
  - completionIndex: 2
    completionTime: "2026-12-25T08:21:07Z"
    creationTime: "2026-12-25T08:21:07Z"
    index: 2
    parameters:
    - name: x
      value: "-0.428034"
    - name: lr
      value: "0.0143404"
    reason: TrainJobFailed
    startTime: "2026-12-25T08:21:07Z"
    state: Failed
    trainJobName: search-ed3c5da8-2
  - completionIndex: 3
    completionTime: "2026-12-25T08:21:08Z"
    creationTime: "2026-12-25T08:21:08Z"
    index: 3
    parameters:
    - name: x
      value: "-0.450198"
    - name: lr
      value: "0.000790821"
    reason: MetricsUnavailable
    startTime: "2026-12-25T08:21:08Z"
    state: Failed
    trainJobName: search-ed3c5da8-3
  - completionIndex: 4
    completionTime: "2026-12-25T08:21:09Z"
    creationTime: "2026-12-25T08:21:08Z"
    index: 4
    parameters:
    - name: x
      value: "-0.0462406"
    - name: lr
      value: "0.00221302"
    reason: MetricInvalid
    startTime: "2026-12-25T08:21:08Z"
    state: Failed
    trainJobName: search-ed3c5da8-4
  - completionIndex: 5
    completionTime: "2026-12-25T08:21:10Z"
    creationTime: "2026-12-25T08:21:09Z"
    index: 5
    metrics:
    - name: loss
      value: "-1.5328"
    parameters:
    - name: x
      value: "-1.5328"
    - name: lr
      value: "0.001561"
    startTime: "2026-12-25T08:21:09Z"
    state: Succeeded
    trainJobName: search-ed3c5da8-5
  - completionIndex: 6
    completionTime: "2026-12-25T08:21:11Z"
    creationTime: "2026-12-25T08:21:10Z"
    index: 6
    parameters:
    - name: x
      value: "-1.12539"
    - name: lr
      value: "0.000510841"
    reason: TrainJobDeleted
    startTime: "2026-12-25T08:21:10Z"
    state: Failed
    trainJobName: search-ed3c5da8-6
