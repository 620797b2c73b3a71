name: four objectives leave room for four more metrics
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}, {metric: size}, {metric: cost}]
    metrics: {additional: [a, b, c, d]}
expect: {verdict: admit}
---
name: a record cannot hold nine metrics
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}, {metric: size}, {metric: cost}]
    metrics: {additional: [a, b, c, d, e]}
expect:
  verdict: deny
  field: spec.metrics.additional
  message: "4 are objectives; shorten metrics.additional to 4"
---
name: a later objective cannot be additional too
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    metrics: {additional: [latency]}
expect:
  verdict: deny
  field: spec.metrics.additional
  message: "metric latency is an objective"
---
name: random takes several objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {random: {}}
expect: {verdict: admit}
---
name: sobol takes several objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {sobol: {}}
expect: {verdict: admit}
---
name: tpe takes several objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {tpe: {}}
expect: {verdict: admit}
---
name: grid takes several objectives
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {grid: {}}
    parameters:
      - {name: x, searchSpace: {discrete: {values: ["1", "2", "3", "4"]}}}
expect: {verdict: admit}
---
name: bayesian takes one objective
base: job
patch: {spec: {searchAlgorithm: {bayesian: {}}}}
expect: {verdict: admit}
---
name: bayesian takes two
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {bayesian: {}}
expect: {verdict: admit}
---
name: cmaes takes one objective
base: job
patch: {spec: {searchAlgorithm: {cmaes: {}}}}
expect: {verdict: admit}
---
name: cmaes cannot take two
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {cmaes: {}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: this algorithm follows one objective
---
name: hyperband cannot take two
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: this algorithm follows one objective
---
name: a pruner cannot take two
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    pruneAlgorithm: {asha: {}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "a pruner compares trials by one objective"
