# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T05:13:46Z"
  generation: 1
  name: search
  namespace: recording-28svr
  uid: 4df30b41-b9ff-4cf0-b993-a23ee6491ad1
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
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-29T05:13:47Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T05:13:47Z"
    message: The search is under way
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T05:13:57Z"
    message: 'Trial search-2a8fc7ec-1: its pods are refused; remove the cause, or
      create the job anew with another template: Error creating: pods "a-1" is forbidden:
      exceeded quota: gpus'
    observedGeneration: 1
    reason: PodsRefused
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  seed: 219273759
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T05:13:47Z"
  state: Running
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T05:13:47Z"
    creationTime: "2026-12-29T05:13:47Z"
    exitCode: 3
    index: 0
    message: no data
    parameters:
    - name: x
      value: "0.636456"
    reason: TrainJobFailed
    startTime: "2026-12-29T05:13:47Z"
    state: Failed
    trainJobName: search-2a8fc7ec-0
  - creationTime: "2026-12-29T05:13:47Z"
    index: 1
    parameters:
    - name: x
      value: "0.668812"
    startTime: "2026-12-29T05:13:47Z"
    state: Running
    trainJobName: search-2a8fc7ec-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T05:13:47Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-2a8fc7ec-1
  namespace: recording-28svr
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 4df30b41-b9ff-4cf0-b993-a23ee6491ad1
  uid: 5466867e-f161-4c61-8711-cab168fa55c8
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
        batch.kubernetes.io/job-name: search-2a8fc7ec-1
        job-name: search-2a8fc7ec-1
        trainer.kubeflow.org/optimization-job: search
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
        - name: KUBEFLOW_TRAINER_OPT_x
          value: "0.668812"
        - name: OPTJOB_TRIAL_NAME
          value: search-2a8fc7ec-1
        - name: OPTJOB_TRIAL_INDEX
          value: "1"
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
