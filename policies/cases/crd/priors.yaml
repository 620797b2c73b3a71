name: a prior trial
base: job
patch: {spec: {priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "0.3"}]}]}}
expect: {verdict: admit}
---
name: one outside the space is left to the controller to ignore
base: job
patch: {spec: {priorTrials: [{parameters: [{name: lr, value: "7"}], metrics: [{name: loss, value: "0.3"}]}]}}
expect: {verdict: admit}
---
name: one that misspells a parameter is warned of
base: job
patch: {spec: {priorTrials: [{parameters: [{name: LR, value: "0.01"}], metrics: [{name: loss, value: "0.3"}]}]}}
expect:
  verdict: warn
  field: spec.priorTrials
  message: "\"LR\" is not a parameter"
---
name: it needs every objective
base: job
patch: {spec: {priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "0.3"}]}, {parameters: [{name: lr, value: "0.01"}], metrics: [{name: Loss, value: "0.3"}]}]}}
expect:
  verdict: deny
  field: spec.priorTrials
  message: "no value for the objective loss"
---
name: its metrics are numbers
base: job
patch: {spec: {priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "nan"}]}]}}
expect:
  verdict: deny
  field: spec.priorTrials[0].metrics[0]
  message: "\"nan\" is not a finite number"
---
name: pbt takes none
base: job
patch: {spec: {numTrials: 20, searchAlgorithm: {pbt: {}}, priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "0.3"}]}]}}
expect:
  verdict: deny
  field: spec.priorTrials
  message: "pbt goes on from the checkpoints"
