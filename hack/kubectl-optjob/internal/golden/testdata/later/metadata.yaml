# Admission lets these through, and check refuses them.
name: an annotation key with two slashes
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {annotations: {a/b/c: x}}}
expect: {verdict: admit}
---
name: a label value with a slash on a Job
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {model: acme/large}}}
expect: {verdict: admit}
---
name: a label value with a slash on a pod
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {model: acme/large}}}
expect: {verdict: admit}
---
name: a label value with a slash on a TrainJob
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {labels: {model: acme/large}}}
expect: {verdict: admit}
---
name: a label value with a slash on a patched JobSet
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template: {metadata: {labels: {model: acme/large}}}
expect: {verdict: admit}
---
name: a label value with a slash on a patched Job
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {metadata: {labels: {model: acme/large}}}
expect: {verdict: admit}
---
name: a label value with a slash on a patched pod
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {spec: {template: {metadata: {labels: {model: acme/large}}}}}
expect: {verdict: admit}
---
name: a label value of 64 characters
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {model: mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm}}}
expect: {verdict: admit}
---
name: a label key with a space
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {my team: ml}}}
expect: {verdict: admit}
