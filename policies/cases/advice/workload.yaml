name: a suspended JobSet without a queue
base: jobset
patch:
  spec:
    workloadTemplate: {spec: {suspend: true}}
expect:
  verdict: warn
  field: spec.workloadTemplate.spec
  message: nothing would start these trials
---
name: a suspended PyTorchJob without a queue
base: pytorchjob
patch:
  spec:
    workloadTemplate: {spec: {runPolicy: {suspend: true}}}
expect:
  verdict: warn
  field: spec.workloadTemplate.spec
  message: nothing would start these trials
---
name: a suspended PyTorchJob with a queue
base: pytorchjob
patch:
  spec:
    workloadTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: team}}, spec: {runPolicy: {suspend: true}}}
expect: {verdict: admit}
---
name: suspend means something else in another kind
base: otherkind
patch:
  spec:
    workloadTemplate: {spec: {suspend: never}}
expect: {verdict: admit}
---
name: a script reads a variable of no parameter
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/command
    value: [python, -c, 'print(os.environ["KUBEFLOW_TRAINER_OPT_LR"])']
expect:
  verdict: warn
  field: spec.workloadTemplate
  message: "KUBEFLOW_TRAINER_OPT_LR names no parameter, so it is never set"
---
name: an argument that no shell sees
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/args
    value: [--lr=$KUBEFLOW_TRAINER_OPT_lr]
expect:
  verdict: warn
  field: spec.workloadTemplate
  message: "no shell sees --lr=$KUBEFLOW_TRAINER_OPT_lr, so the program gets that text"
---
name: scripts that a shell sees
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/command
    value: [sh, -c, $KUBEFLOW_TRAINER_OPT_lr]
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/args
    value: ['train "$KUBEFLOW_TRAINER_OPT_lr"']
expect: {verdict: admit}
