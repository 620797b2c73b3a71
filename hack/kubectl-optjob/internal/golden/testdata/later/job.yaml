# Admission lets these through, and check refuses them.
name: managedBy without a domain
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/managedBy, value: kueue}
expect: {verdict: admit}
---
name: FailIndex without indexes
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: FailIndex, onPodConditions: [{type: DisruptionTarget}]}]}
expect: {verdict: admit}
---
name: a failure rule that matches nothing
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/podFailurePolicy, value: {rules: [{action: Ignore}]}}
expect: {verdict: admit}
---
name: an unknown condition status
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: Ready, status: "yes"}]}]}
expect: {verdict: admit}
---
name: an unknown exit code operator
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/podFailurePolicy, value: {rules: [{action: FailJob, onExitCodes: {operator: Is, values: [1]}}]}}
expect: {verdict: admit}
---
name: exit codes of no container
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: FailJob, onExitCodes: {containerName: main, operator: In, values: [1]}}]}
expect: {verdict: admit}
---
name: exit codes out of order
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [2, 1]}}]}
expect: {verdict: admit}
---
name: exit code 0 as a failure
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/podFailurePolicy, value: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [0]}}]}}
expect: {verdict: admit}
---
name: an empty success rule
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: [{}]}}
expect: {verdict: admit}
---
name: indexes that are no list
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: [{succeededIndexes: first}]}}
expect: {verdict: admit}
---
name: an index beyond completions
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: [{succeededIndexes: 0-4}]}}
expect: {verdict: admit}
---
name: more successes than indexes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: [{succeededIndexes: 0-1, succeededCount: 3}]}}
expect: {verdict: admit}
---
name: no container
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers, value: []}
expect: {verdict: admit}
---
name: restartPolicy Always
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/restartPolicy, value: Always}
expect: {verdict: admit}
---
name: a negative backoffLimit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/backoffLimit, value: -1}
expect: {verdict: admit}
---
name: an unknown completionMode
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: indexed}
expect: {verdict: admit}
---
name: Indexed with parallelism alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/parallelism, value: 2}
expect: {verdict: admit}
---
name: a limit for each index without indexes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/backoffLimitPerIndex, value: 1}
expect: {verdict: admit}
---
name: maxFailedIndexes alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/maxFailedIndexes, value: 1}
expect: {verdict: admit}
---
name: too many indexes to track
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 100001}
  - {op: add, path: /spec/jobTemplate/spec/backoffLimitPerIndex, value: 1}
expect: {verdict: admit}
---
name: a failure policy with OnFailure
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/restartPolicy, value: OnFailure}
expect: {verdict: admit}
---
name: a success policy without rules
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/completionMode, value: Indexed}
  - {op: add, path: /spec/jobTemplate/spec/completions, value: 4}
  - {op: add, path: /spec/jobTemplate/spec/successPolicy, value: {rules: []}}
expect: {verdict: admit}
---
name: early replacement with a failure policy
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/podFailurePolicy
    value: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  - {op: add, path: /spec/jobTemplate/spec/podReplacementPolicy, value: TerminatingOrFailed}
expect: {verdict: admit}
