# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:27Z"
  generation: 1
  name: search
  namespace: recording-4q528
  uid: f531b1ed-1339-4d92-ad91-a4327b49c0bc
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
              echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 1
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
  suspend: true
status:
  active: 0
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:27Z"
    message: No trial has been created yet
    observedGeneration: 1
    reason: NoTrialYet
    status: Unknown
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:27Z"
    message: The search is suspended
    observedGeneration: 1
    reason: Suspended
    status: "True"
    type: Suspended
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 0/1
  selector: trainer.kubeflow.org/optimization-job=search
  state: Suspended
  succeeded: 0
