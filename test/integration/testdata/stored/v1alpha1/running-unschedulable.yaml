# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T05:14:07Z"
  generation: 1
  name: search
  namespace: recording-7p4h4
  uid: ef5ecb77-8a2c-48c4-8e0f-e7e30ecfca4c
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
  - lastTransitionTime: "2026-12-29T05:14:08Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T05:14:08Z"
    message: The search is under way
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T05:14:18Z"
    message: 'Trial search-51d98e0d-1: no node fits pod search-51d98e0d-1-hzmqc; add
      one, or create the job anew to ask for less: 0/3 nodes are available'
    observedGeneration: 1
    reason: Unschedulable
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  seed: 4001949114
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T05:14:08Z"
  state: Running
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T05:14:08Z"
    creationTime: "2026-12-29T05:14:08Z"
    exitCode: 3
    index: 0
    message: no data
    parameters:
    - name: x
      value: "0.209768"
    reason: TrainJobFailed
    startTime: "2026-12-29T05:14:08Z"
    state: Failed
    trainJobName: search-51d98e0d-0
  - creationTime: "2026-12-29T05:14:08Z"
    index: 1
    parameters:
    - name: x
      value: "0.969462"
    startTime: "2026-12-29T05:14:08Z"
    state: Running
    trainJobName: search-51d98e0d-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T05:14:08Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-51d98e0d-1
  namespace: recording-7p4h4
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: ef5ecb77-8a2c-48c4-8e0f-e7e30ecfca4c
  uid: 8bfb6966-1a06-45a1-a279-60bf3f652ab1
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
        batch.kubernetes.io/job-name: search-51d98e0d-1
        job-name: search-51d98e0d-1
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
          value: "0.969462"
        - name: OPTJOB_TRIAL_NAME
          value: search-51d98e0d-1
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
