# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-31T02:15:46Z"
  generation: 2
  name: search
  namespace: recording-6bclr
  uid: b1629efa-d967-42c7-b79b-ede34690b8b6
spec:
  jobTemplate:
    metadata:
      labels:
        team: vision
        version: "2"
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
              [ $i != 0 ] || exit 1; hold; echo "loss=$x"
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
        max: "9"
        min: "1"
        type: Int
  retainTrials: All
  suspend: false
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-31T02:15:46Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-31T02:15:46Z"
    message: The search is under way
    observedGeneration: 2
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-31T02:15:48Z"
    message: No trial is in trouble
    observedGeneration: 2
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  metricsHash: b140684f238ba5c7
  observedGeneration: 2
  outdatedTrials: 1
  progress: 1/3
  seed: 2245761983
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-31T02:15:46Z"
  startingPointsTaken: 0
  state: Running
  succeeded: 0
  templateHash: 2937afb18b727261
  trials:
  - completionIndex: 0
    completionTime: "2026-12-31T02:15:46Z"
    creationTime: "2026-12-31T02:15:46Z"
    exitCode: 1
    index: 0
    message: container main exited with code 1
    parameters:
    - name: x
      value: "7"
    reason: TrainJobFailed
    startTime: "2026-12-31T02:15:46Z"
    state: Failed
    trainJobName: search-1e4471b7-0
  - creationTime: "2026-12-31T02:15:47Z"
    index: 1
    parameters:
    - name: x
      value: "8"
    progress:
      attempt: d2fd0db3-633f-422e-b5ba-ef023c1c96fd/0
      time: "2026-12-31T02:15:48Z"
    startTime: "2026-12-31T02:15:47Z"
    state: Running
    trainJobName: search-1e4471b7-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-31T02:15:47Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
    version: "2"
  name: search-1e4471b7-1
  namespace: recording-6bclr
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: b1629efa-d967-42c7-b79b-ede34690b8b6
  uid: 4db44f15-28fe-490b-81f5-d1d463f163ea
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
        batch.kubernetes.io/job-name: search-1e4471b7-1
        job-name: search-1e4471b7-1
        trainer.kubeflow.org/optimization-job: search
    spec:
      containers:
      - command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          [ $i != 0 ] || exit 1; hold; echo "loss=$x"
        env:
        - name: KUBEFLOW_TRAINER_OPT_x
          value: "8"
        - name: OPTJOB_TRIAL_NAME
          value: search-1e4471b7-1
        - name: OPTJOB_TRIAL_INDEX
          value: "1"
        - name: OPTJOB_PARAMETERS
          value: '{"x":8}'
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
