name: median has defaults
base: job
patch: {spec: {pruneAlgorithm: {median: {}}}}
expect:
  verdict: admit
  object: {spec: {pruneAlgorithm: {median: {minSteps: 1, minTrials: 3}}}}
---
name: asha has defaults
base: job
patch: {spec: {pruneAlgorithm: {asha: {}}}}
expect:
  verdict: admit
  object: {spec: {pruneAlgorithm: {asha: {minSteps: 1, reductionFactor: 3}}}}
---
name: a step is no pruner
base: job
patch: {spec: {pruneAlgorithm: {stepMetric: epoch}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "set exactly one of median and asha"
---
name: a job cannot have two pruners
base: job
patch: {spec: {pruneAlgorithm: {median: {}, asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "set exactly one of median and asha"
---
name: the step may be recorded too
base: job
patch:
  spec:
    pruneAlgorithm: {stepMetric: train/epoch, asha: {}}
    metrics: {additional: [train/epoch]}
expect: {verdict: admit}
---
name: the step cannot end in a space
base: job
patch: {spec: {pruneAlgorithm: {stepMetric: "epoch ", asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm.stepMetric
  message: "no trial would report this metric"
---
name: the step cannot be the objective
base: job
patch: {spec: {pruneAlgorithm: {stepMetric: loss, asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm.stepMetric
  message: "loss is the objective"
---
name: a pruner goes with a model and starting points
base: job
patch:
  spec:
    pruneAlgorithm: {asha: {}}
    searchAlgorithm: {tpe: {}}
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]
expect: {verdict: admit}
---
name: a trial cannot be done at the first rung
base: job
patch: {spec: {pruneAlgorithm: {maxSteps: 1, asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm.maxSteps
  message: "done at step 1 and first compared at step 1, so none could be pruned"
---
name: a trial cannot be done before the first rung
base: job
patch: {spec: {pruneAlgorithm: {maxSteps: 4, median: {minSteps: 5}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm.maxSteps
  message: "done at step 4 and first compared at step 5"
---
name: a trial may be done one step after the first rung of asha
base: job
patch: {spec: {pruneAlgorithm: {maxSteps: 2, asha: {}}}}
expect: {verdict: admit}
---
name: a trial may be done one step after the first rung of median
base: job
patch: {spec: {pruneAlgorithm: {maxSteps: 6, median: {minSteps: 5}}}}
expect: {verdict: admit}
---
name: maxSteps cannot be added to a job
base: job
old: {spec: {pruneAlgorithm: {asha: {}}}}
patch: {spec: {pruneAlgorithm: {maxSteps: 9}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "pruneAlgorithm is immutable"
