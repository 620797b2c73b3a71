name: one generation takes the budget
base: job
patch: {spec: {searchAlgorithm: {pbt: {populationSize: 4}}}}
expect:
  verdict: warn
  field: spec.searchAlgorithm.pbt.populationSize
  message: "the sampler first learns after 4 trials, and numTrials is 4"
---
name: a budget beyond one generation
base: job
patch: {spec: {searchAlgorithm: {pbt: {populationSize: 3}}}}
expect: {verdict: admit}
---
name: more trials at once than a generation has
base: job
patch: {spec: {parallelTrials: 3, searchAlgorithm: {pbt: {populationSize: 2}}}}
expect:
  verdict: warn
  field: spec.parallelTrials
  message: "pbt runs at most one generation at once"
---
name: pbt repeats the points of a small space
base: job
patch:
  spec:
    searchAlgorithm: {pbt: {populationSize: 2}}
    parameters: [{name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}]
expect: {verdict: admit}
