# Admission lets these through, and check refuses them.
name: an unknown kind of runtime
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch, kind: Runtime}}
expect: {verdict: admit}
---
name: a runtime of another group
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch, apiGroup: kubeflow.org}}
expect: {verdict: admit}
---
name: a runtime name with an underscore
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/runtimeRef, value: {name: torch_distributed}}
expect: {verdict: admit}
---
name: a claim name in capitals
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourceClaimsPerNode, value: [{name: GPU, resourceClaimTemplateName: one-gpu}]}
expect: {verdict: admit}
---
name: a mistake in the second patch
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - {manager: example.com/a, trainingRuntimeSpec: {template: {}}}
      - manager: example.com/b
        trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {metadata: {labels: {a: b/c}}}}]}}}
expect: {verdict: admit}
