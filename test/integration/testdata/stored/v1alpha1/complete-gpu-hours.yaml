# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T21:54:02Z"
  generation: 1
  name: search
  namespace: recording-gbrlw
  uid: 93e898c0-e254-4dc9-89f0-2eae1d9af325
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
              [ $i != 1 ] || hold; echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: "8"
  maxGPUHours: "0.01"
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
  completionTime: "2026-12-29T21:54:08Z"
  conditions:
  - lastTransitionTime: "2026-12-29T21:54:03Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T21:54:03Z"
    message: No trial is in trouble
    observedGeneration: 1
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-29T21:54:08Z"
    message: The 0.01 GPU hours of maxGPUHours are spent
    observedGeneration: 1
    reason: GPUHoursExceeded
    status: "True"
    type: Complete
  earlyStopped: 1
  failed: 0
  gpuHours: "0.0111"
  observedGeneration: 1
  progress: 2/3
  result:
    metrics:
    - name: loss
      value: "0.715889"
    parameters:
    - name: x
      value: "0.715889"
    trainJobName: search-f2974178-0
  seed: 3225414528
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T21:54:03Z"
  startingPointsTaken: 0
  state: Complete
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T21:54:03Z"
    creationTime: "2026-12-29T21:54:03Z"
    index: 0
    metrics:
    - name: loss
      value: "0.715889"
    parameters:
    - name: x
      value: "0.715889"
    startTime: "2026-12-29T21:54:03Z"
    state: Succeeded
    trainJobName: search-f2974178-0
  - completionIndex: 1
    completionTime: "2026-12-29T21:54:08Z"
    creationTime: "2026-12-29T21:54:03Z"
    gpuSeconds: 40
    index: 1
    parameters:
    - name: x
      value: "0.631394"
    reason: GPUHoursExceeded
    startTime: "2026-12-29T21:54:03Z"
    state: EarlyStopped
    trainJobName: search-f2974178-1
