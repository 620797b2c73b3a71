# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:14Z"
  generation: 3
  name: search
  namespace: recording-q8lrd
  uid: 2ceb0d58-d9c1-4905-8290-31978fa6da11
spec:
  activeDeadlineSeconds: 2147483647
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
              case $i in 0) sleep 2;; 3|4) hold;; esac
              echo "loss=$x speed=$x epochs=3 model=s3://models/$OPTJOB_TRIAL_NAME"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources:
              limits:
                nvidia.com/gpu: "2"
  managedBy: trainer.kubeflow.org/optimizationjob-controller
  metrics:
    additional:
    - epochs
    container: main
    outputs:
    - maxLength: 256
      name: model
  numTrials: 6
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  - direction: Maximize
    metric: speed
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "9"
        min: "1"
        type: Int
  - name: optimizer
    searchSpace:
      categorical:
        choices:
        - adam
        - sgd
  - name: momentum
    searchSpace:
      uniform:
        max: "0.9"
        min: "0.5"
        step: "0.1"
        type: Float
    when:
      otherwise: "0"
      parameter: optimizer
      values:
      - sgd
  retainTrials: All
  searchAlgorithm:
    tpe:
      seed: 1
      startupTrials: 2
  startingPoints:
  - parameters:
    - name: x
      value: "2"
    - name: optimizer
      value: adam
  - parameters:
    - name: x
      value: "7"
    - name: optimizer
      value: sgd
    - name: momentum
      value: "0.6"
  suspend: false
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:14Z"
    message: Trials are being created
    observedGeneration: 3
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:18Z"
    message: The search is no longer suspended
    observedGeneration: 3
    reason: Resumed
    status: "False"
    type: Suspended
  earlyStopped: 0
  failed: 0
  gpuHours: "0.0017"
  inactiveSeconds: 1
  observedGeneration: 3
  paretoFront:
  - search-52bb762a-0
  - search-52bb762a-1
  - search-52bb762a-2
  progress: 3/6
  result:
    metrics:
    - name: loss
      value: "2"
    - name: speed
      value: "2"
    - name: epochs
      value: "3"
    outputs:
    - name: model
      value: s3://models/search-52bb762a-0
    parameters:
    - name: x
      value: "2"
    - name: optimizer
      value: adam
    trainJobName: search-52bb762a-0
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:14Z"
  state: Running
  succeeded: 3
  trials:
  - completionIndex: 2
    completionTime: "2026-12-25T08:21:16Z"
    creationTime: "2026-12-25T08:21:14Z"
    gpuSeconds: 4
    index: 0
    metrics:
    - name: loss
      value: "2"
    - name: speed
      value: "2"
    - name: epochs
      value: "3"
    outputs:
    - name: model
      value: s3://models/search-52bb762a-0
    parameters:
    - name: x
      value: "2"
    - name: optimizer
      value: adam
    startTime: "2026-12-25T08:21:14Z"
    state: Succeeded
    trainJobName: search-52bb762a-0
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:14Z"
    creationTime: "2026-12-25T08:21:14Z"
    index: 1
    metrics:
    - name: loss
      value: "7"
    - name: speed
      value: "7"
    - name: epochs
      value: "3"
    outputs:
    - name: model
      value: s3://models/search-52bb762a-1
    parameters:
    - name: x
      value: "7"
    - name: optimizer
      value: sgd
    - name: momentum
      value: "0.6"
    startTime: "2026-12-25T08:21:14Z"
    state: Succeeded
    trainJobName: search-52bb762a-1
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:15Z"
    creationTime: "2026-12-25T08:21:15Z"
    index: 2
    metrics:
    - name: loss
      value: "9"
    - name: speed
      value: "9"
    - name: epochs
      value: "3"
    outputs:
    - name: model
      value: s3://models/search-52bb762a-2
    parameters:
    - name: x
      value: "9"
    - name: optimizer
      value: adam
    startTime: "2026-12-25T08:21:15Z"
    state: Succeeded
    trainJobName: search-52bb762a-2
  - creationTime: "2026-12-25T08:21:15Z"
    gpuSeconds: 2
    index: 3
    parameters:
    - name: x
      value: "2"
    - name: optimizer
      value: sgd
    - name: momentum
      value: "0.8"
    startTime: "2026-12-25T08:21:18Z"
    state: Running
    trainJobName: search-52bb762a-3
  - creationTime: "2026-12-25T08:21:17Z"
    index: 4
    parameters:
    - name: x
      value: "5"
    - name: optimizer
      value: sgd
    - name: momentum
      value: "0.8"
    state: Pending
    trainJobName: search-52bb762a-4
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-25T08:21:18Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-52bb762a-3
  namespace: recording-q8lrd
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 2ceb0d58-d9c1-4905-8290-31978fa6da11
  uid: 294748e4-2c90-490a-bf74-60d909950a75
spec:
  backoffLimit: 0
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podFailurePolicy:
    rules:
    - action: Ignore
      onPodConditions:
      - status: "True"
        type: DisruptionTarget
  podReplacementPolicy: Failed
  suspend: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/job-name: search-52bb762a-3
        job-name: search-52bb762a-3
        trainer.kubeflow.org/optimization-job: search
    spec:
      containers:
      - command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          case $i in 0) sleep 2;; 3|4) hold;; esac
          echo "loss=$x speed=$x epochs=3 model=s3://models/$OPTJOB_TRIAL_NAME"
        env:
        - name: KUBEFLOW_TRAINER_OPT_x
          value: "2"
        - name: KUBEFLOW_TRAINER_OPT_optimizer
          value: sgd
        - name: KUBEFLOW_TRAINER_OPT_momentum
          value: "0.8"
        - name: OPTJOB_TRIAL_NAME
          value: search-52bb762a-3
        - name: OPTJOB_TRIAL_INDEX
          value: "3"
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "2"
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
