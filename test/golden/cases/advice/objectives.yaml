name: accuracy is not minimized, though that is the default
base: job
patch:
  spec:
    objectives: [{metric: val_accuracy}]
expect:
  verdict: warn
  field: spec.objectives[val_accuracy].direction
  message: "set direction to Maximize"
---
name: a loss is not maximized
base: job
patch:
  spec:
    objectives: [{metric: loss, direction: Maximize}]
expect:
  verdict: warn
  field: spec.objectives[loss].direction
  message: "set direction to Minimize"
---
name: accuracy is maximized
base: job
patch:
  spec:
    objectives: [{metric: accuracy, direction: Maximize}]
expect: {verdict: admit}
---
name: a negated loss is maximized
base: job
patch:
  spec:
    objectives: [{metric: neg_loss, direction: Maximize}]
expect: {verdict: admit}
---
name: a later objective has the wrong direction
base: job
patch: {spec: {objectives: [{metric: loss}, {metric: accuracy}]}}
expect:
  verdict: warn
  field: spec.objectives[accuracy].direction
  message: "set direction to Maximize"
---
name: each objective has its own direction
base: job
patch: {spec: {objectives: [{metric: loss}, {metric: accuracy, direction: Maximize}]}}
expect: {verdict: admit}
