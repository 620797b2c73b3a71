# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T05:13:57Z"
  generation: 1
  name: search
  namespace: recording-hzvxz
  uid: 96b32f22-59d2-4eff-a7b2-f5290d8fe5d4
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
  - lastTransitionTime: "2026-12-29T05:13:57Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T05:13:57Z"
    message: The search is under way
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T05:14:07Z"
    message: 'Trial search-2fa216e4-1: pod search-2fa216e4-1-7bhzq waits at a scheduling
      gate; look at the queue that holds it'
    observedGeneration: 1
    reason: Queued
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  seed: 2585372708
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T05:13:57Z"
  state: Running
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T05:13:57Z"
    creationTime: "2026-12-29T05:13:57Z"
    exitCode: 3
    index: 0
    message: no data
    parameters:
    - name: x
      value: "0.0745083"
    reason: TrainJobFailed
    startTime: "2026-12-29T05:13:57Z"
    state: Failed
    trainJobName: search-2fa216e4-0
  - creationTime: "2026-12-29T05:13:57Z"
    index: 1
    parameters:
    - name: x
      value: "0.243237"
    startTime: "2026-12-29T05:13:57Z"
    state: Running
    trainJobName: search-2fa216e4-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T05:13:57Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-2fa216e4-1
  namespace: recording-hzvxz
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 96b32f22-59d2-4eff-a7b2-f5290d8fe5d4
  uid: f04d545b-debe-4cdb-b787-eb7e94db3bfc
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
        batch.kubernetes.io/job-name: search-2fa216e4-1
        job-name: search-2fa216e4-1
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
          value: "0.243237"
        - name: OPTJOB_TRIAL_NAME
          value: search-2fa216e4-1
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
