# Labels and annotations, wherever a template has them.
name: ordinary labels and annotations
base: job
patch:
  - op: add
    path: /spec/jobTemplate/metadata
    value: {labels: {app.kubernetes.io/instance: a, job-name: b, empty: ""}, annotations: {Example.com/Note: "a b/c"}}
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {team: ml}, annotations: {}}}
expect: {verdict: admit}
---
name: the job's own name may be put on a TrainJob's pods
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
                  template: {spec: {template: {metadata: {labels: {trainer.kubeflow.org/optimization-job: tune}}}}}
expect: {verdict: admit}
---
name: a label value with a slash on a Job
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {model: acme/large}}}
expect:
  verdict: deny
  field: spec.jobTemplate.metadata.labels[model]
  message: "a label value has up to 63"
---
name: a label value with a slash on a pod
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {model: acme/large}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.metadata.labels[model]
  message: "a label value has up to 63"
---
name: a label value with a slash on a TrainJob
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {labels: {model: acme/large}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.metadata.labels[model]
  message: "a label value has up to 63"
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
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.metadata.labels[model]
  message: "a label value has up to 63"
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
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.metadata.labels[model]
  message: "a label value has up to 63"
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
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.spec.template.metadata.labels[model]
  message: "a label value has up to 63"
---
name: a label value of 64 characters
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {model: mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm}}}
expect:
  verdict: deny
  field: spec.jobTemplate.metadata.labels[model]
  message: "up to 63"
---
name: a label key with a space
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {labels: {my team: ml}}}
expect:
  verdict: deny
  field: spec.jobTemplate.metadata.labels
  message: '"my team" is not a label key'
---
name: the controller's label
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {labels: {trainer.kubeflow.org/optimization-job: other}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.metadata.labels[trainer.kubeflow.org/optimization-job]
  message: "optjob, Kubernetes or JobSet sets this label"
---
name: the Job controller's label on a pod
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {job-name: old}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.metadata.labels[job-name]
  message: "optjob, Kubernetes or JobSet sets this label"
---
name: JobSet's label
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
                  template: {metadata: {labels: {jobset.sigs.k8s.io/job-index: "0"}}}
expect:
  verdict: deny
  message: "JobSet sets this label"
---
name: Argo CD's tracking annotation
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {annotations: {argocd.argoproj.io/tracking-id: "app:batch/Job:ml/tune"}}}
expect:
  verdict: deny
  field: spec.jobTemplate.metadata.annotations[argocd.argoproj.io/tracking-id]
  message: "Argo CD"
---
name: a name in a Job's metadata
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {name: trial}}
expect:
  verdict: deny
  field: spec.jobTemplate.metadata
  message: "only labels and annotations"
---
name: a namespace in a TrainJob's metadata
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {namespace: ml}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.metadata
  message: "only labels and annotations"
