name: an output has room for 256 bytes
base: job
patch: {spec: {metrics: {outputs: [{name: model_uri}]}}}
expect:
  verdict: admit
  object:
    spec: {metrics: {outputs: [{name: model_uri, maxLength: 256}]}}
---
name: an output cannot be an objective
base: job
patch: {spec: {metrics: {outputs: [{name: loss}]}}}
expect:
  verdict: deny
  field: spec.metrics.outputs
  message: "an output has the name of a metric, and an output is a text"
---
name: an output cannot be an additional metric
base: job
patch: {spec: {metrics: {additional: [size], outputs: [{name: size}]}}}
expect:
  verdict: deny
  field: spec.metrics.outputs
  message: "an output has the name of a metric, and an output is a text"
---
name: an output's name cannot end in a space
base: job
patch: {spec: {metrics: {outputs: [{name: "model "}]}}}
expect:
  verdict: deny
  field: spec.metrics.outputs[0].name
  message: "no trial would report this output"
---
name: long outputs count towards the history
base: job
patch: {spec: {numTrials: 1000, metrics: {outputs: [{name: genotype, maxLength: 2048}]}}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 565"
---
name: an output cannot be the pruner's step
base: job
patch: {spec: {pruneAlgorithm: {asha: {}, stepMetric: epoch}, metrics: {outputs: [{name: epoch}]}}}
expect:
  verdict: deny
  message: an output has the name of a metric
---
name: an output may stand beside additional metrics
base: job
patch: {spec: {metrics: {additional: [size], outputs: [{name: model}]}}}
expect: {verdict: admit}
