---
# What may change until a trial has succeeded or been pruned.
name: a template may change before any trial
base: job
old: {}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
expect: {verdict: admit}
---
name: the template may change after a failure
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
expect: {verdict: admit}
---
name: the template cannot change after a pruned trial
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
expect:
  verdict: deny
  message: the template cannot change once a trial has succeeded
---
name: an objective's name may change before any trial
base: job
old: {}
patch: {spec: {objectives: [{metric: val_loss}]}}
expect: {verdict: admit}
---
name: an objective's name may change after a failure
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: {spec: {objectives: [{metric: val_loss}]}}
expect: {verdict: admit}
---
name: an objective's name cannot change after a pruned trial
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: {spec: {objectives: [{metric: val_loss}]}}
expect:
  verdict: deny
  message: the names of metrics cannot change
---
name: metrics may change before any trial
base: job
old: {}
patch: {spec: {metrics: {additional: [accuracy]}}}
expect: {verdict: admit}
---
name: metrics may change after a failure
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: {spec: {metrics: {additional: [accuracy]}}}
expect: {verdict: admit}
---
name: metrics cannot change after a pruned trial
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: {spec: {metrics: {additional: [accuracy]}}}
expect:
  verdict: deny
  message: metrics cannot change once
---
name: constraints may change before any trial
base: job
old: {}
patch: {spec: {constraints: [{rule: lr < 0.01}]}}
expect: {verdict: admit}
---
name: constraints may change after a failure
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: {spec: {constraints: [{rule: lr < 0.01}]}}
expect: {verdict: admit}
---
name: constraints cannot change after a pruned trial
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: {spec: {constraints: [{rule: lr < 0.01}]}}
expect:
  verdict: deny
  message: constraints cannot change once
---
name: a trial that the user stopped fixes nothing
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: StoppedByUser}]}}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
expect: {verdict: admit}
---
name: containers may be reordered after a failure
base: job
old:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: sync, image: a}}
  - {op: add, path: /status, value: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: [{op: move, from: /spec/jobTemplate/spec/template/spec/containers/1, path: /spec/jobTemplate/spec/template/spec/containers/0}]
expect: {verdict: admit}
---
name: but not after a pruned trial
base: job
old:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: sync, image: a}}
  - {op: add, path: /status, value: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: [{op: move, from: /spec/jobTemplate/spec/template/spec/containers/1, path: /spec/jobTemplate/spec/template/spec/containers/0}]
expect:
  verdict: deny
  field: spec
  message: "the order of the template's lists cannot change once a trial has succeeded or been pruned"
---
name: the step's name may change
base: job
old: {spec: {pruneAlgorithm: {asha: {}, stepMetric: Epoch}}}
patch: {spec: {pruneAlgorithm: {stepMetric: epoch}}}
expect: {verdict: admit}
---
name: after a result, the step's name cannot
base: job
old: {spec: {pruneAlgorithm: {asha: {}, stepMetric: Epoch}}, status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch: {spec: {pruneAlgorithm: {stepMetric: epoch}}}
expect:
  verdict: deny
  message: the names of metrics cannot change
---
name: the pruner's last step cannot
base: job
old: {spec: {pruneAlgorithm: {asha: {}, stepMetric: Epoch}}}
patch: {spec: {pruneAlgorithm: {maxSteps: 9}}}
expect:
  verdict: deny
  message: immutable but for its stepMetric
---
name: nor can the median's settings
base: job
old: {spec: {pruneAlgorithm: {median: {}}}}
patch: {spec: {pruneAlgorithm: {median: {minTrials: 2}}}}
expect:
  verdict: deny
  message: immutable but for its stepMetric
---
name: nor can those of asha
base: job
old: {spec: {pruneAlgorithm: {asha: {}, stepMetric: Epoch}}}
patch: {spec: {pruneAlgorithm: {asha: {minSteps: 2}}}}
expect:
  verdict: deny
  message: immutable but for its stepMetric
---
name: a direction cannot change
base: job
old: {}
patch: {spec: {objectives: [{metric: score, direction: Maximize}]}}
expect:
  verdict: deny
  message: immutable but for the names
---
name: prior trials follow an objective's new name
base: job
old: {spec: {objectives: [{metric: loss}], priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "1"}]}]}}
patch: {spec: {objectives: [{metric: val_loss}], priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: val_loss, value: "1"}]}]}}
expect: {verdict: admit}
---
name: a Job cannot become a Pod
base: job
old: {}
patch: {spec: {jobTemplate: null, workloadTemplate: {apiVersion: v1, kind: Pod, resource: pods, spec: {containers: [{name: a, image: a}]}}}}
expect:
  verdict: deny
  message: the kind of a template is immutable
---
name: nor can a TrainJob
base: trainjob
old: {}
patch: {spec: {trainJobTemplate: null, workloadTemplate: {apiVersion: v1, kind: Pod, resource: pods, spec: {containers: [{name: a, image: a}]}}}}
expect:
  verdict: deny
  message: the kind of a template is immutable
---
name: a workload cannot change its kind
base: pytorchjob
old: {}
patch: {spec: {workloadTemplate: {kind: TFJob, resource: tfjobs}}}
expect:
  verdict: deny
  message: the kind of a template is immutable
---
name: nor its group
base: otherkind
old: {}
patch: {spec: {workloadTemplate: {apiVersion: other.example.com/v1}}}
expect:
  verdict: deny
  message: the kind of a template is immutable
---
name: its version may be corrected
base: pytorchjob
old: {spec: {workloadTemplate: {apiVersion: kubeflow.org/v2}}}
patch: {spec: {workloadTemplate: {apiVersion: kubeflow.org/v1}}}
expect: {verdict: admit}
---
name: a changed template is judged as a new one
base: job
old: {}
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(lr)"]}]
expect:
  verdict: deny
  message: names a parameter
---
name: it gets advice again
base: job
old: {}
patch: {spec: {objectives: [{metric: accuracy}]}}
expect:
  verdict: warn
  message: set direction to Maximize
---
name: it needs the rights that a new job needs
base: job
old: {}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
user: {name: dana, may: [get pods/log]}
expect:
  verdict: deny
  message: ask for create on jobs.batch
---
name: so do changed metrics
base: job
old: {}
patch: {spec: {metrics: {outputs: [{name: token}]}}}
user: {name: dana, may: [create jobs.batch]}
expect:
  verdict: deny
  message: ask for get on pods/log
---
name: it is held to the quota
base: job
old: {}
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:2"}]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: ["trainer:1"]}}
expect:
  verdict: deny
  message: "does not allow the image trainer:2"
---
name: changed metrics must leave room for the history
base: job
old: {spec: {numTrials: 1000}}
patch: {spec: {metrics: {outputs: [{name: model, maxLength: 2048}]}}}
expect:
  verdict: deny
  message: might not fit in one object
---
name: a version may change while the trials wait
base: pytorchjob
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Pending}]}}
patch: {spec: {workloadTemplate: {apiVersion: kubeflow.org/v2}}}
expect: {verdict: admit}
---
name: it cannot while one runs
base: pytorchjob
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Running}]}}
patch: {spec: {workloadTemplate: {apiVersion: kubeflow.org/v2}}}
expect:
  verdict: deny
  message: suspend the job first
