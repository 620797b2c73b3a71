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
name: no container
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers, value: []}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template
  message: "add a container"
---
name: restartPolicy Always
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/restartPolicy, value: Always}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.restartPolicy
  message: "Never or OnFailure"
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
name: a negative backoffLimit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/backoffLimit, value: -1}
expect:
  verdict: deny
  field: spec.jobTemplate.spec
  message: "cannot be negative"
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
name: an unknown completionMode
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: indexed}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.completionMode
  message: "Indexed or NonIndexed"
---
name: Indexed with parallelism alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/parallelism, value: 2}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.parallelism
  message: "needs completions"
---
name: a limit for each index without indexes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/backoffLimitPerIndex, value: 1}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.completionMode
  message: "need indexes"
---
name: maxFailedIndexes alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/maxFailedIndexes, value: 1}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.maxFailedIndexes
  message: "needs backoffLimitPerIndex"
---
name: too many indexes to track
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 100001}
  - {op: add, path: /spec/jobTemplate/spec/backoffLimitPerIndex, value: 1}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.completions
  message: "10000 or less"
---
name: a failure policy with OnFailure
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/restartPolicy, value: OnFailure}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.podFailurePolicy
  message: "needs restartPolicy Never"
---
name: a success policy without rules
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: []}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.successPolicy.rules
  message: "1 to 20 rules"
---
name: early replacement with a failure policy
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  - {op: add, path: /spec/jobTemplate/spec/podReplacementPolicy, value: TerminatingOrFailed}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.podReplacementPolicy
  message: "without a podFailurePolicy"
