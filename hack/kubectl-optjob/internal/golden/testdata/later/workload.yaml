# Admission lets these through, and check refuses them.
name: a number as the key of a secret
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: A, valueFrom: {secretKeyRef: {name: s, key: 1}}}]
expect: {verdict: admit}
---
name: a secret without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/envFrom
    value: [{secretRef: {}}]
expect: {verdict: admit}
---
name: a port without a number
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/ports
    value: [{name: http}]
expect: {verdict: admit}
---
name: a label key on a JobSet's Job
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/metadata
    value: {labels: {a b: c}}
expect: {verdict: admit}
---
name: two containers of one name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/-
    value: {name: pytorch, image: "trainer:1"}
expect: {verdict: admit}
---
name: a label of an unknown kind
base: otherkind
patch:
  spec:
    workloadTemplate: {metadata: {labels: {team: a b}}}
expect: {verdict: admit}
---
name: a number as the value of a variable
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: EPOCHS, value: 3}]
expect: {verdict: admit}
---
name: a number as an argument
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/args
    value: [--epochs, 3]
expect: {verdict: admit}
---
name: a string as the command
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/command
    value: python train.py
expect: {verdict: admit}
---
name: a mapping as env
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: {EPOCHS: "3"}
expect: {verdict: admit}
---
name: a boolean as an annotation
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/metadata
    value: {annotations: {sidecar.istio.io/inject: false}}
expect: {verdict: admit}
---
name: a string for a boolean
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/hostNetwork
    value: "true"
expect: {verdict: admit}
---
name: one of two variables without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: A}, {value: b}]
expect: {verdict: admit}
---
name: a volume without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/volumes
    value: [{emptyDir: {}}]
expect: {verdict: admit}
---
name: a list as a node affinity
base: pytorchjob
patch:
  - {op: add, path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/affinity, value: {nodeAffinity: [{key: gpu}]}}
expect: {verdict: admit}
