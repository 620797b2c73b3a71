name: tpe runs everything at once
base: job
patch:
  spec:
    searchAlgorithm: {tpe: {}}
    numTrials: 20
    parallelTrials: 20
expect:
  verdict: warn
  field: spec.parallelTrials
  message: "20 of the 20 trials start before tpe has a result to learn from; lower parallelTrials to 5"
---
name: bayesian runs everything at once
base: job
patch:
  spec:
    searchAlgorithm: {bayesian: {}}
    numTrials: 20
    parallelTrials: 20
expect:
  verdict: warn
  field: spec.parallelTrials
  message: "20 of the 20 trials start before bayesian has a result to learn from; lower parallelTrials to 5"
---
name: cmaes runs everything at once
base: job
patch:
  spec:
    searchAlgorithm: {cmaes: {}}
    numTrials: 20
    parallelTrials: 20
expect:
  verdict: warn
  field: spec.parallelTrials
  message: "20 of the 20 trials start before cmaes has a result to learn from; lower parallelTrials to 5"
---
name: three quarters are nearly everything
base: job
patch:
  spec:
    searchAlgorithm: {tpe: {}}
    numTrials: 20
    parallelTrials: 15
expect:
  verdict: warn
  field: spec.parallelTrials
  message: "15 of the 20 trials"
---
name: fewer are not
base: job
patch:
  spec:
    searchAlgorithm: {tpe: {}}
    numTrials: 20
    parallelTrials: 14
expect: {verdict: admit}
---
name: sobol may run everything at once
base: job
patch:
  spec:
    searchAlgorithm: {sobol: {}}
    parallelTrials: 4
expect: {verdict: admit}
---
name: one trial teaches a sampler nothing
base: job
patch:
  spec:
    searchAlgorithm: {bayesian: {}}
    numTrials: 1
    parallelTrials: 1
expect: {verdict: warn, field: spec.numTrials, message: "the budget is 1"}
---
name: a search that is under way has results
base: job
old: {spec: {searchAlgorithm: {tpe: {}}}}
patch:
  spec:
    numTrials: 8
    parallelTrials: 8
expect: {verdict: admit}
---
name: the start-up of tpe takes the whole budget
base: job
patch: {spec: {searchAlgorithm: {tpe: {startupTrials: 4}}}}
expect:
  verdict: warn
  field: spec.searchAlgorithm.tpe.startupTrials
  message: "the sampler first learns after 4 trials, and numTrials is 4"
---
name: the start-up of bayesian takes the whole budget
base: job
patch: {spec: {searchAlgorithm: {bayesian: {startupTrials: 4}}}}
expect:
  verdict: warn
  field: spec.searchAlgorithm.bayesian.startupTrials
  message: "the sampler first learns after 4 trials, and numTrials is 4"
---
name: the start-up leaves a trial
base: job
patch: {spec: {searchAlgorithm: {tpe: {startupTrials: 3}}}}
expect: {verdict: admit}
---
name: a budget may be lowered into the start-up
base: job
old:
  spec:
    searchAlgorithm: {tpe: {startupTrials: 3}}
    pruneAlgorithm: {median: {}}
patch: {spec: {numTrials: 2}}
expect: {verdict: admit}
---
name: one generation takes the whole budget
base: job
patch: {spec: {searchAlgorithm: {cmaes: {populationSize: 4}}}}
expect:
  verdict: warn
  field: spec.searchAlgorithm.cmaes.populationSize
  message: "the sampler first learns after 4 trials, and numTrials is 4"
---
name: a generation leaves a trial
base: job
patch: {spec: {searchAlgorithm: {cmaes: {populationSize: 3}}}}
expect: {verdict: admit}
---
name: the median never has enough trials
base: job
patch: {spec: {pruneAlgorithm: {median: {minTrials: 4}}}}
expect:
  verdict: warn
  field: spec.pruneAlgorithm.median.minTrials
  message: "the budget has too few trials to compare, so none would be pruned"
---
name: the median has just enough
base: job
patch: {spec: {pruneAlgorithm: {median: {minTrials: 3}}}}
expect: {verdict: admit}
---
name: a budget that was forgotten
base: job
patch: {spec: {searchAlgorithm: {bayesian: {}}, numTrials: null, parallelTrials: null}}
expect: {verdict: warn, field: "spec.numTrials", message: "as it is when left out"}
---
name: a single random trial is a trial run
base: job
patch: {spec: {numTrials: 1, parallelTrials: 1}}
expect: {verdict: admit}
