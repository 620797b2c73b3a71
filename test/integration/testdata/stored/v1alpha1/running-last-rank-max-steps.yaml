# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T03:32:43Z"
  generation: 1
  name: search
  namespace: recording-758n9
  uid: 8ec07a92-a4e8-4fff-94c2-280e2701c17b
spec:
  jobTemplate:
    metadata:
      labels:
        team: vision
    spec:
      completionMode: Indexed
      completions: 2
      parallelism: 2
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
              [ $i != 1 ] || hold; [ $JOB_COMPLETION_INDEX = 0 ] || echo "epoch: 2, Val Loss: $x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  metrics:
    rank: -1
  numTrials: 3
  objectives:
  - direction: Minimize
    metric: Val Loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "1"
        min: "0"
        step: "0.5"
        type: Float
  pruneAlgorithm:
    maxSteps: 2
    median:
      minSteps: 1
      minTrials: 3
    stepMetric: epoch
  retainTrials: All
  searchAlgorithm:
    grid: {}
  suspend: false
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-29T03:32:43Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T03:32:43Z"
    message: No trial is in trouble
    observedGeneration: 1
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  result:
    metrics:
    - name: Val Loss
      value: "0.0"
    parameters:
    - name: x
      value: "0.0"
    trainJobName: search-84636145-0
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T03:32:43Z"
  state: Running
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T03:32:43Z"
    creationTime: "2026-12-29T03:32:43Z"
    index: 0
    metrics:
    - name: Val Loss
      value: "0.0"
    parameters:
    - name: x
      value: "0.0"
    rungs:
    - "0.0"
    startTime: "2026-12-29T03:32:43Z"
    state: Succeeded
    trainJobName: search-84636145-0
  - creationTime: "2026-12-29T03:32:43Z"
    index: 1
    parameters:
    - name: x
      value: "0.5"
    startTime: "2026-12-29T03:32:43Z"
    state: Running
    trainJobName: search-84636145-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T03:32:43Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-84636145-1
  namespace: recording-758n9
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 8ec07a92-a4e8-4fff-94c2-280e2701c17b
  uid: bddd74a5-4a9a-407d-bd69-96348b1150fe
spec:
  backoffLimit: 0
  completionMode: Indexed
  completions: 2
  manualSelector: false
  parallelism: 2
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
        batch.kubernetes.io/job-name: search-84636145-1
        job-name: search-84636145-1
        trainer.kubeflow.org/optimization-job: search
    spec:
      containers:
      - command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          [ $i != 1 ] || hold; [ $JOB_COMPLETION_INDEX = 0 ] || echo "epoch: 2, Val Loss: $x"
        env:
        - name: KUBEFLOW_TRAINER_OPT_x
          value: "0.5"
        - name: OPTJOB_TRIAL_NAME
          value: search-84636145-1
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
