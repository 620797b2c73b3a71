# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T03:32:44Z"
  generation: 1
  name: search
  namespace: recording-zf226
  uid: 39e3383f-1bb8-441c-90d9-18f5e8ca40f8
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
              [ $i != 1 ] || hold; for round in 1 2 3 4; do echo "round=$round loss=$x"; done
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
  pruneAlgorithm:
    asha:
      minSteps: 1
      reductionFactor: 3
    stepMetric: epoch
  retainTrials: All
  suspend: false
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-29T03:32:44Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-29T03:32:44Z"
    message: 'Trial search-f7342114-0: epoch is never reported, so nothing is pruned;
      create the job anew with stepMetric as it is printed, or without it; metrics
      seen: loss, round'
    observedGeneration: 1
    reason: StepMissing
    status: "False"
    type: TrialsHealthy
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  result:
    metrics:
    - name: loss
      value: "0.603434"
    parameters:
    - name: x
      value: "0.603434"
    trainJobName: search-f7342114-0
  seed: 2681986443
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T03:32:44Z"
  state: Running
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T03:32:44Z"
    creationTime: "2026-12-29T03:32:44Z"
    index: 0
    metrics:
    - name: loss
      value: "0.603434"
    parameters:
    - name: x
      value: "0.603434"
    startTime: "2026-12-29T03:32:44Z"
    state: Succeeded
    trainJobName: search-f7342114-0
  - creationTime: "2026-12-29T03:32:44Z"
    index: 1
    parameters:
    - name: x
      value: "0.140833"
    startTime: "2026-12-29T03:32:44Z"
    state: Running
    trainJobName: search-f7342114-1
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2026-12-29T03:32:44Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-f7342114-1
  namespace: recording-zf226
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 39e3383f-1bb8-441c-90d9-18f5e8ca40f8
  uid: 7fc561b3-8e6b-4345-a5f5-6a244f08f334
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
        batch.kubernetes.io/job-name: search-f7342114-1
        job-name: search-f7342114-1
        trainer.kubeflow.org/optimization-job: search
    spec:
      containers:
      - command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          [ $i != 1 ] || hold; for round in 1 2 3 4; do echo "round=$round loss=$x"; done
        env:
        - name: KUBEFLOW_TRAINER_OPT_x
          value: "0.140833"
        - name: OPTJOB_TRIAL_NAME
          value: search-f7342114-1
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
