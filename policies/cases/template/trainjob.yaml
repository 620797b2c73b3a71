# The TrainJob's own fields, with the rules that come from Trainer.
name: a TrainJob with everything
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: team.torch, kind: TrainingRuntime}}
  - {op: add, path: /spec/trainJobTemplate/spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - op: add
    path: /spec/trainJobTemplate/spec/initializer
    value: {dataset: {storageUri: "hf://acme/data"}, model: {storageUri: "s3://acme/model"}}
  - {op: add, path: /spec/trainJobTemplate/spec/runtimePatches, value: [{manager: example.com/empty}]}
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/numNodes, value: 2}
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/numProcPerNode, value: 1}
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourceClaimsPerNode, value: [{name: gpu, resourceClaimTemplateName: one-gpu}]}
expect: {verdict: admit}
---
name: a TrainJob may leave everything to its runtime
base: trainjob
patch:
  - {op: remove, path: /spec/trainJobTemplate/spec/trainer}
expect: {verdict: admit}
---
name: no nodes
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/numNodes, value: 0}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.numNodes
  message: "1 or more"
---
name: no processes
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/numProcPerNode, value: 0}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.numProcPerNode
  message: "1"
---
name: claims under resourcesPerNode
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourcesPerNode, value: {claims: [{name: gpu}]}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.resourcesPerNode
  message: "resourceClaimsPerNode"
---
name: an unknown controller
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/managedBy, value: example.com/other}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.managedBy
  message: "multikueue"
---
name: a dataset without a scheme
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/initializer, value: {dataset: {storageUri: acme/data}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.initializer.dataset.storageUri
  message: "URI"
---
name: a model without a scheme
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/initializer, value: {model: {storageUri: acme/model}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.initializer.model.storageUri
  message: "URI"
---
name: Trainer takes an empty storageUri and no claims
base: trainjob
patch: {spec: {trainJobTemplate: {spec: {initializer: {dataset: {storageUri: ""}, model: {storageUri: ""}}, trainer: {resourcesPerNode: {claims: []}}}}}}
expect: {verdict: admit}
