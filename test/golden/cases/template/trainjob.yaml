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
name: an unknown kind of runtime
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch, kind: Runtime}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimeRef
  message: "no such kind"
---
name: a runtime of another group
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch, apiGroup: kubeflow.org}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimeRef
  message: "no such kind"
---
name: a runtime name with an underscore
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch_distributed}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimeRef.name
  message: "no runtime can have this name"
---
name: a manager without a domain
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimePatches, value: [{manager: me}]}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches
  message: "under a domain"
---
name: a claim name in capitals
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourceClaimsPerNode, value: [{name: GPU, resourceClaimTemplateName: one-gpu}]}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.resourceClaimsPerNode
  message: "lowercase"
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
name: the second patch is checked too
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - {manager: example.com/a, trainingRuntimeSpec: {template: {}}}
      - manager: example.com/b
        trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {metadata: {labels: {a: b/c}}}}]}}}
expect:
  verdict: deny
  message: "runtimePatches[example.com/b]"
