# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:20:47Z"
  generation: 2
  name: search
  namespace: recording-mn6hk
  uid: 61c44c0c-8020-4e6d-bfe9-cf22810c8ad1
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
      discrete:
        values:
        - "0.10"
        - "1e1"
        - "3"
        - "4"
  retainTrials: All
  searchAlgorithm:
    grid: {}
  suspend: false
  workloadTemplate:
    apiVersion: jobset.x-k8s.io/v1alpha2
    failure:
      condition: Failed
    kind: JobSet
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
      field: status.terminalState
      values:
      - Completed
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-25T08:20:50Z"
    message: 'jobsets.jobset.x-k8s.io "search-d86a38b3-1" is forbidden: exceeded quota:
      no-jobsets, requested: count/jobsets.jobset.x-k8s.io=1, used: count/jobsets.jobset.x-k8s.io=0,
      limited: count/jobsets.jobset.x-k8s.io=0'
    observedGeneration: 2
    reason: TrialCreationFailed
    status: "False"
    type: Created
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 2
  progress: 1/3
  result:
    metrics:
    - name: loss
      value: "0.10"
    parameters:
    - name: x
      value: "0.10"
    trainJobName: search-d86a38b3-0
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:20:47Z"
  state: Blocked
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:20:49Z"
    creationTime: "2026-12-25T08:20:47Z"
    index: 0
    metrics:
    - name: loss
      value: "0.10"
    parameters:
    - name: x
      value: "0.10"
    startTime: "2026-12-25T08:20:48Z"
    state: Succeeded
    trainJobName: search-d86a38b3-0
  - creationTime: "2026-12-25T08:20:49Z"
    index: 1
    parameters:
    - name: x
      value: "3"
    state: Pending
    trainJobName: search-d86a38b3-1
