name: pbt has defaults
base: job
patch: {spec: {numTrials: 32, searchAlgorithm: {pbt: {}}}}
expect:
  verdict: admit
  object: {spec: {searchAlgorithm: {pbt: {populationSize: 8, truncationPercent: 25, resamplePercent: 25}}}}
---
name: pbt may replace half of a pair, and never resample
base: job
patch: {spec: {numTrials: 32, searchAlgorithm: {pbt: {populationSize: 2, truncationPercent: 50, resamplePercent: 0}}}}
expect:
  verdict: admit
  object: {spec: {searchAlgorithm: {pbt: {resamplePercent: 0}}}}
---
name: one trial is no population
base: job
patch: {spec: {numTrials: 32, searchAlgorithm: {pbt: {populationSize: 1}}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.pbt.populationSize
  message: "greater than or equal to 2"
---
name: the worst and the best cannot overlap
base: job
patch: {spec: {numTrials: 32, searchAlgorithm: {pbt: {truncationPercent: 51}}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.pbt.truncationPercent
  message: "less than or equal to 50"
---
name: pbt takes no pruner
base: job
patch: {spec: {numTrials: 32, searchAlgorithm: {pbt: {}}, pruneAlgorithm: {asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "pbt replaces weak trials itself"
---
name: pbt cannot take two objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {pbt: {}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: this algorithm follows one objective
---
name: reinforce takes conditional choices and a pruner
base: job
patch:
  spec:
    searchAlgorithm: {reinforce: {}}
    pruneAlgorithm: {asha: {}}
    numTrials: 3
    parameters:
      - {name: op, searchSpace: {categorical: {choices: [conv, pool]}}}
      - {name: kernel, searchSpace: {categorical: {choices: ["3", "5"]}}, when: {parameter: op, values: [conv]}}
expect: {verdict: admit}
---
name: reinforce takes no numbers, even from a list
base: job
patch:
  spec:
    searchAlgorithm: {reinforce: {}}
    parameters:
      - {name: op, searchSpace: {categorical: {choices: [conv, pool]}}}
      - {name: kernel, searchSpace: {discrete: {values: ["3", "5"]}}}
expect:
  verdict: deny
  field: spec.parameters
  message: "parameter kernel: reinforce learns odds for choices"
---
name: reinforce cannot take two objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {reinforce: {}}
    parameters:
      - {name: op, searchSpace: {categorical: {choices: [conv, pool]}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: this algorithm follows one objective
---
name: a new record may name a parent
base: running
old: {spec: {numTrials: 32, searchAlgorithm: {pbt: {}}}}
subresource: status
patch: [{op: add, path: /status/trials/-, value: {trainJobName: tune-2, index: 2, state: Pending, parentTrial: tune-0}}]
expect: {verdict: admit}
---
name: a trial with a parent may finish
base: running
old: [{op: add, path: /status/trials/1/parentTrial, value: tune-0}]
subresource: status
patch: [{op: replace, path: /status/trials/1/state, value: Failed}]
expect: {verdict: admit}
---
name: a trial's parent cannot change
base: running
old: [{op: add, path: /status/trials/1/parentTrial, value: tune-0}]
subresource: status
patch: [{op: replace, path: /status/trials/1/parentTrial, value: tune-1}]
expect:
  verdict: deny
  field: status.trials
  message: "parent, index and parameters never change"
---
name: a trial cannot gain a parent
base: running
old: {}
subresource: status
patch: [{op: add, path: /status/trials/1/parentTrial, value: tune-0}]
expect:
  verdict: deny
  field: status.trials
  message: "parent, index and parameters never change"
