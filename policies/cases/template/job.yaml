# The Job's own fields.
name: an Indexed Job with all its policies
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/parallelism, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/backoffLimitPerIndex, value: 1}
  - {op: add, path: /spec/jobTemplate/spec/maxFailedIndexes, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/podReplacementPolicy, value: Failed}
  - {op: add, path: /spec/jobTemplate/spec/managedBy, value: kueue.x-k8s.io/multikueue}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: [{succeededIndexes: "0,2-3", succeededCount: 3}]}}
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}, {action: FailIndex, onExitCodes: {containerName: train, operator: In, values: [1, 42]}}]}
expect: {verdict: admit}
---
name: an Indexed Job of one pod needs no counts
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
expect: {verdict: admit}
---
name: restarts in place
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/backoffLimit, value: 3}
  - {op: add, path: /spec/jobTemplate/spec/ttlSecondsAfterFinished, value: 60}
  - {op: add, path: /spec/jobTemplate/spec/podReplacementPolicy, value: TerminatingOrFailed}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/restartPolicy, value: OnFailure}
expect: {verdict: admit}
---
name: a TTL that ends before the log is read
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/ttlSecondsAfterFinished, value: 59}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.ttlSecondsAfterFinished
  message: "60 or more"
---
name: a manual selector
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/manualSelector, value: true}
  - {op: add, path: /spec/jobTemplate/spec/selector, value: {matchLabels: {app: train}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.selector
  message: "remove selector"
---
name: no pods
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/parallelism, value: 0}
expect:
  verdict: deny
  field: spec.jobTemplate.spec
  message: "1 or more"
---
name: a deadline of 0
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/activeDeadlineSeconds, value: 0}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.activeDeadlineSeconds
  message: "fail at once"
---
name: no completions
base: job
patch: {spec: {jobTemplate: {spec: {completions: 0}}}}
expect:
  verdict: deny
  message: a trial without pods
