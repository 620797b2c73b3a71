# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T05:13:46Z"
  generation: 1
  name: search
  namespace: recording-4j92q
  uid: fc765bf7-73df-4006-9f45-1bb43cfe3c11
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
  - lastTransitionTime: "2026-12-29T05:13:46Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T05:13:46Z"
    message: The search is under way
    observedGeneration: 1
    reason: Running
    status: "True"
    type: Reconciling
  - lastTransitionTime: "2026-12-29T05:13:46Z"
    message: 'Trial search-6c91970f-1: pod search-6c91970f-1-vwq2g cannot get the
      image absent:1; push it, or create the job anew with another: ImagePullBackOff: '
    observedGeneration: 1
    reason: ContainerNotStarting
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  seed: 2268787275
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T05:13:46Z"
  state: Running
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T05:13:46Z"
    creationTime: "2026-12-29T05:13:46Z"
    exitCode: 3
    index: 0
    message: no data
    parameters:
    - name: x
      value: "0.120059"
    reason: TrainJobFailed
    startTime: "2026-12-29T05:13:46Z"
    state: Failed
    trainJobName: search-6c91970f-0
  - creationTime: "2026-12-29T05:13:46Z"
    index: 1
    parameters:
    - name: x
      value: "0.848364"
    startTime: "2026-12-29T05:13:46Z"
    state: Running
    trainJobName: search-6c91970f-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T05:13:46Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-6c91970f-1
  namespace: recording-4j92q
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: fc765bf7-73df-4006-9f45-1bb43cfe3c11
  uid: 44b51d68-e8c4-4fb2-a37a-0de7b3f4af3a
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
        batch.kubernetes.io/job-name: search-6c91970f-1
        job-name: search-6c91970f-1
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
          value: "0.848364"
        - name: OPTJOB_TRIAL_NAME
          value: search-6c91970f-1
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
