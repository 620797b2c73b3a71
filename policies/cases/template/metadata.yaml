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
name: the controller's label
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {labels: {trainer.kubeflow.org/optimization-job: other}}}
expect:
  verdict: deny
  field: spec
  message: optjob sets the label trainer.kubeflow.org/optimization-job
---
name: the Job controller's label on a pod
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {batch.kubernetes.io/job-name: old}}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: sets the label batch.kubernetes.io/job-name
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
  field: spec.trainJobTemplate
  message: Kubernetes or JobSet sets the label jobset.sigs.k8s.io/job-index
---
name: Argo CD's tracking annotation
base: job
patch:
  - {op: add, path: /spec/jobTemplate/metadata, value: {annotations: {argocd.argoproj.io/tracking-id: "app:batch/Job:ml/tune"}}}
expect:
  verdict: deny
  field: spec
  message: Argo CD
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
---
name: finalizers in the metadata of a Job
base: job
patch: {spec: {jobTemplate: {metadata: {finalizers: [example.com/keep]}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
---
name: a namespace in the metadata of a Job
base: job
patch: {spec: {jobTemplate: {metadata: {namespace: other}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
---
name: finalizers in the metadata of a TrainJob
base: trainjob
patch: {spec: {trainJobTemplate: {metadata: {finalizers: [example.com/keep]}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
---
name: a name in the metadata of a TrainJob
base: trainjob
patch: {spec: {trainJobTemplate: {metadata: {name: other}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
---
name: finalizers in the metadata of a Pod
base: pod
patch: {spec: {workloadTemplate: {metadata: {finalizers: [example.com/keep]}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
---
name: a namespace in the metadata of a Pod
base: pod
patch: {spec: {workloadTemplate: {metadata: {namespace: other}}}}
expect:
  verdict: deny
  message: only labels and annotations reach a trial
