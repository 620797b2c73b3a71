name: a record may be added
base: running
old: {}
subresource: status
patch: [{op: add, path: /status/trials/-, value: {trainJobName: tune-2, index: 2, state: Pending}}]
expect: {verdict: admit}
---
name: a running trial may finish
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/1/state, value: Failed}]
expect: {verdict: admit}
---
name: a running trial may return to Pending
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/1/state, value: Pending}]
expect: {verdict: admit}
---
name: no record is added beyond the budget
base: running
old: {spec: {numTrials: 2}}
subresource: status
patch: [{op: add, path: /status/trials/-, value: {trainJobName: tune-2, index: 2, state: Pending}}]
expect:
  verdict: deny
  field: status.trials
  message: "no record can be added beyond spec.numTrials"
---
name: the budget may fall below the number of records
base: running
old: {}
patch: {spec: {numTrials: 1, parallelTrials: 1}}
expect: {verdict: admit}
---
name: a record cannot be removed
base: running
old: {}
subresource: status
patch: [{op: remove, path: /status/trials/0}]
expect:
  verdict: deny
  field: status.trials
  message: "no record can be removed"
---
name: a record cannot be renamed
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/1/trainJobName, value: other}]
expect:
  verdict: deny
  field: status.trials
  message: "no record can be removed"
---
name: the history cannot be dropped
base: running
old: {}
subresource: status
patch: {status: {trials: null}}
expect:
  verdict: deny
  field: status.trials
  message: "the history cannot be dropped"
---
name: the status cannot be dropped
base: running
old: {}
subresource: status
patch: {status: null}
expect:
  verdict: deny
  field: status.trials
  message: "the history cannot be dropped"
---
name: records cannot be reordered
base: running
old: {}
subresource: status
patch: [{op: move, from: /status/trials/1, path: /status/trials/0}]
expect:
  verdict: deny
  field: status.trials
  message: "records must stay in the order of their index"
---
name: a running trial's parameters cannot change
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/1/parameters/0/value, value: "0.03"}]
expect:
  verdict: deny
  field: status.trials
  message: "index and parameters never change"
---
name: a running trial's index cannot change
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/1/index, value: 2}]
expect:
  verdict: deny
  field: status.trials
  message: "index and parameters never change"
---
name: a result cannot change
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/0/metrics/0/value, value: "0.1"}]
expect:
  verdict: deny
  field: status.trials
  message: "a finished record never changes"
---
name: a finished trial cannot run again
base: running
old: {}
subresource: status
patch: [{op: replace, path: /status/trials/0/state, value: Pending}]
expect:
  verdict: deny
  field: status.trials
  message: "a finished record never changes"
---
name: the seed cannot change
base: running
old: {}
subresource: status
patch: {status: {seed: 8}}
expect:
  verdict: deny
  field: status.seed
  message: "the seed of a search that has started cannot change"
---
name: a seed may be set once
base: job
old: {status: {state: Running}}
patch: {status: {seed: 8}}
subresource: status
expect: {verdict: admit}
---
name: a history that was written by hand may go on
base: job
old:
  status:
    trials:
      - {trainJobName: a, index: 5, state: Succeeded, parameters: [{name: lr, value: "0.01"}]}
      - {trainJobName: b, index: 5, state: Running, parameters: [{name: lr, value: "0.02"}]}
patch: [{op: replace, path: /status/trials/1/state, value: Failed}]
subresource: status
expect: {verdict: admit}
---
name: its trials cannot trade parameters
base: job
old:
  status:
    trials:
      - {trainJobName: a, index: 5, state: Running, parameters: [{name: lr, value: "0.01"}]}
      - {trainJobName: b, index: 5, state: Running, parameters: [{name: lr, value: "0.02"}]}
patch:
  - {op: replace, path: /status/trials/0/parameters/0/value, value: "0.02"}
  - {op: replace, path: /status/trials/1/parameters/0/value, value: "0.01"}
subresource: status
expect:
  verdict: deny
  message: index and parameters never change
