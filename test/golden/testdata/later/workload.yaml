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
