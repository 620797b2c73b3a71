# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:19Z"
  generation: 1
  name: search
  namespace: recording-pt55k
  uid: 42dee856-83ba-48c3-bd43-b1351586459e
spec:
  numTrials: 3
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      logUniform:
        max: "1024"
        min: "1"
        type: Int
  retainTrials: All
  searchAlgorithm:
    sobol:
      seed: 1
  suspend: false
  workloadTemplate:
    apiVersion: jobset.x-k8s.io/v1alpha2
    failure:
      field: status.terminalState
      values:
      - Failed
    kind: JobSet
    metadata:
      labels:
        team: vision
    reporter:
      matchLabels:
        jobset.sigs.k8s.io/replicatedjob-name: lead
    resource: jobsets
    spec:
      replicatedJobs:
      - name: lead
        template:
          spec:
            template:
              spec:
                containers:
                - command:
                  - sh
                  - -c
                  - |-
                    hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
                    i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
                    echo "loss=$x"
                  env:
                  - name: NAMESPACE
                    valueFrom:
                      fieldRef:
                        fieldPath: metadata.namespace
                  image: example.com/train:1
                  name: main
                  resources: {}
                restartPolicy: Never
    success:
      condition: Completed
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:20Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/3
  result:
    metrics:
    - name: loss
      value: "743"
    parameters:
    - name: x
      value: "743"
    trainJobName: search-59dc56a0-0
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:19Z"
  state: Running
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:20Z"
    creationTime: "2026-12-25T08:21:19Z"
    index: 0
    metrics:
    - name: loss
      value: "743"
    parameters:
    - name: x
      value: "743"
    startTime: "2026-12-25T08:21:19Z"
    state: Succeeded
    trainJobName: search-59dc56a0-0
  - creationTime: "2026-12-25T08:21:20Z"
    index: 1
    parameters:
    - name: x
      value: "4"
    startTime: "2026-12-25T08:21:20Z"
    state: Running
    trainJobName: search-59dc56a0-1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  creationTimestamp: "2026-12-25T08:21:20Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-59dc56a0-1
  namespace: recording-pt55k
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 42dee856-83ba-48c3-bd43-b1351586459e
  uid: db46a383-f147-4f4d-bf81-b9a287f9c93c
spec:
  replicatedJobs:
  - groupName: default
    name: lead
    replicas: 1
    template:
      spec:
        template:
          metadata:
            labels:
              trainer.kubeflow.org/optimization-job: search
          spec:
            containers:
            - command:
              - sh
              - -c
              - |-
                hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
                i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
                echo "loss=$x"
              env:
              - name: KUBEFLOW_TRAINER_OPT_x
                value: "4"
              - name: OPTJOB_TRIAL_NAME
                value: search-59dc56a0-1
              - name: OPTJOB_TRIAL_INDEX
                value: "1"
              - name: NAMESPACE
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.namespace
              image: example.com/train:1
              name: main
              resources: {}
            restartPolicy: Never
