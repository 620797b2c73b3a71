name: a PyTorchJob needs no ends and no reporter
base: pytorchjob
expect: {verdict: admit}
---
name: a JobSet needs no ends and no reporter
base: jobset
expect: {verdict: admit}
---
name: a RayJob needs no reporter
base: rayjob
expect: {verdict: admit}
---
name: any kind that names its ends and its reporter
base: otherkind
expect: {verdict: admit}
---
name: a kind of the core group
base: pod
expect: {verdict: admit}
---
name: a Job of another group is any other kind
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, resource: jobs}
expect: {verdict: admit}
---
name: an apiVersion without a version
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: example.com}
expect:
  verdict: deny
  field: spec.workloadTemplate.apiVersion
  message: "write a group and a version"
---
name: a kind with a space
base: otherkind
patch:
  spec:
    workloadTemplate: {kind: Big Simulation}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "no kind can have this name"
---
name: a resource with its group
base: otherkind
patch:
  spec:
    workloadTemplate: {resource: simulations.example.com}
expect:
  verdict: deny
  field: spec.workloadTemplate.resource
  message: "without its group"
---
name: a subresource
base: otherkind
patch:
  spec:
    workloadTemplate: {resource: simulations/status}
expect:
  verdict: deny
  field: spec.workloadTemplate.resource
  message: "without its group"
---
name: a known kind with the plural of another
base: pytorchjob
patch:
  spec:
    workloadTemplate: {resource: tfjobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.resource
  message: "set resource to pytorchjobs"
---
name: a RayJob with a singular
base: rayjob
patch:
  spec:
    workloadTemplate: {resource: rayjob}
expect:
  verdict: deny
  field: spec.workloadTemplate.resource
  message: "set resource to rayjobs"
---
name: a known resource with a misspelt kind
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: kubeflow.org/v1, kind: PytorchJob, resource: pytorchjobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "this resource holds another kind"
---
name: a Job
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: batch/v1, kind: Job, resource: jobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "use jobTemplate or trainJobTemplate"
---
name: the resource of Jobs under another kind
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: batch/v1, kind: Task, resource: jobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "use jobTemplate or trainJobTemplate"
---
name: a TrainJob
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, resource: trainjobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "use jobTemplate or trainJobTemplate"
---
name: an OptimizationJob
base: otherkind
patch:
  spec:
    workloadTemplate: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationJob, resource: optimizationjobs}
expect:
  verdict: deny
  field: spec.workloadTemplate.kind
  message: "use jobTemplate or trainJobTemplate"
---
name: a RayJob has a default for success
base: rayjob
patch:
  spec:
    workloadTemplate: {success: null}
expect: {verdict: admit}
---
name: another kind without failure
base: otherkind
patch:
  spec:
    workloadTemplate: {failure: null}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "set success and failure"
---
name: another kind without a reporter
base: otherkind
patch:
  spec:
    workloadTemplate: {reporter: null}
expect:
  verdict: deny
  field: spec.workloadTemplate.reporter
  message: "set reporter.matchLabels"
---
name: one condition for both ends
base: otherkind
patch:
  spec:
    workloadTemplate: {failure: {condition: Done}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "would match this too"
---
name: one value for both ends
base: rayjob
patch:
  spec:
    workloadTemplate: {failure: {field: status.jobStatus, values: [FAILED, SUCCEEDED]}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "would match this too"
---
name: one field with other values for each end
base: rayjob
patch:
  spec:
    workloadTemplate: {failure: {field: status.jobStatus, values: [FAILED]}}
expect: {verdict: admit}
---
name: one value in another field for each end
base: rayjob
patch:
  spec:
    workloadTemplate: {failure: {values: [SUCCEEDED]}}
expect: {verdict: admit}
---
name: success is the default failure
base: pytorchjob
patch:
  spec:
    workloadTemplate: {success: {condition: Failed}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "default for the opposite end"
---
name: failure is the default success
base: jobset
patch:
  spec:
    workloadTemplate: {failure: {condition: Completed}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "default for the opposite end"
---
name: one end replaces its default
base: pytorchjob
patch:
  spec:
    workloadTemplate: {failure: {condition: Restarting}}
expect: {verdict: admit}
---
name: an end with a condition and a field
base: otherkind
patch:
  spec:
    workloadTemplate: {success: {field: status.phase, values: [Done]}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "set either condition, or field and values"
---
name: an end with a field and no values
base: otherkind
patch:
  spec:
    workloadTemplate: {success: {condition: null, field: status.phase}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "set either condition, or field and values"
---
name: an end with a condition and values
base: otherkind
patch:
  spec:
    workloadTemplate: {success: {values: [Done]}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "set either condition, or field and values"
---
name: an empty end
base: otherkind
patch:
  spec:
    workloadTemplate: {success: {condition: null}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success
  message: "set either condition, or field and values"
---
name: a field outside the status
base: rayjob
patch:
  spec:
    workloadTemplate: {success: {field: spec.suspend}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success.field
  message: "fields under status"
---
name: a query as a condition
base: otherkind
patch:
  spec:
    workloadTemplate: {success: {condition: 'conditions.#(type=="Done")'}}
expect:
  verdict: deny
  field: spec.workloadTemplate.success.condition
  message: "only the type of a condition"
---
name: a failure with a field and no values
base: otherkind
patch:
  spec:
    workloadTemplate: {failure: {condition: null, field: status.phase}}
expect:
  verdict: deny
  field: spec.workloadTemplate.failure
  message: "set either condition, or field and values"
---
name: a failure with a query as its field
base: rayjob
patch:
  spec:
    workloadTemplate: {failure: {field: "status.conditions[0].type"}}
expect:
  verdict: deny
  field: spec.workloadTemplate.failure.field
  message: "fields under status"
---
name: a failure with a status in its condition
base: otherkind
patch:
  spec:
    workloadTemplate: {failure: {condition: Broken=True}}
expect:
  verdict: deny
  field: spec.workloadTemplate.failure.condition
  message: "only the type of a condition"
---
name: a reporter with a bad key
base: otherkind
patch:
  spec:
    workloadTemplate: {reporter: {matchLabels: {"the role": leader}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.reporter.matchLabels
  message: no pod can have such a label
---
name: a reporter with a bad value
base: otherkind
patch:
  spec:
    workloadTemplate: {reporter: {matchLabels: {role: "leader,worker"}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.reporter.matchLabels
  message: no pod can have such a label
---
name: a name for the child
base: otherkind
patch:
  spec:
    workloadTemplate: {metadata: {name: one}}
expect:
  verdict: deny
  field: spec.workloadTemplate.metadata
  message: "only labels and annotations"
---
name: labels and annotations for the child
base: otherkind
patch:
  spec:
    workloadTemplate: {metadata: {labels: {team: vision}, annotations: {note: any text}}}
expect: {verdict: admit}
---
name: after a result, a change deep in the spec
base: otherkind
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/template/spec/containers/0/command/1
    value: other.py
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: after a result, a list of the spec in another order
base: otherkind
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch:
  spec:
    workloadTemplate: {spec: {stages: [run, warm]}}
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: after a result, a field added to the spec
base: otherkind
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch:
  spec:
    workloadTemplate: {spec: {extra: 1}}
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: after a result, a field removed from the spec
base: otherkind
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch:
  spec:
    workloadTemplate: {spec: {stages: null}}
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: the budget changes beside the same spec
base: otherkind
old: {}
patch: {spec: {numTrials: 8}}
expect: {verdict: admit}
---
name: a Job under another resource
base: otherkind
patch: {spec: {workloadTemplate: {apiVersion: batch/v1, kind: Job}}}
expect:
  verdict: deny
  message: has a template of its own
---
name: another kind may have an irregular plural
base: otherkind
patch: {spec: {workloadTemplate: {kind: Study, resource: studies}}}
expect: {verdict: admit}
---
name: another kind without success
base: otherkind
patch: {spec: {workloadTemplate: {success: null}}}
expect:
  verdict: deny
  message: no default for its end
---
name: a condition for success and values for failure
base: otherkind
patch: {spec: {workloadTemplate: {failure: {condition: null, field: status.phase, values: [Broken]}}}}
expect: {verdict: admit}
---
name: both ends may be turned round
base: pytorchjob
patch: {spec: {workloadTemplate: {success: {condition: Failed}, failure: {condition: Succeeded}}}}
expect: {verdict: admit}
---
name: an empty failure
base: otherkind
patch: {spec: {workloadTemplate: {failure: {condition: null}}}}
expect:
  verdict: deny
  message: "set either condition, or field and values"
---
name: a reporter with too long a key
base: otherkind
patch: {spec: {workloadTemplate: {reporter: {matchLabels: {kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: a}}}}}
expect:
  verdict: deny
  message: at most 317 characters
---
name: a reporter with too long a value
base: otherkind
patch: {spec: {workloadTemplate: {reporter: {matchLabels: {a: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv}}}}}
expect:
  verdict: deny
  message: "63"
---
name: a success on failure's field without values
base: rayjob
patch: {spec: {workloadTemplate: {success: {field: status.jobDeploymentStatus, values: null}}}}
expect:
  verdict: deny
  message: "set either condition, or field and values"
