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
---
name: validation_1-auc is not minimized
base: job
patch: {spec: {objectives: [{metric: "validation_1-auc", direction: Minimize}]}}
expect: {verdict: warn, message: "worst validation_1-auc"}
---
name: valid's auc is not minimized
base: job
patch: {spec: {objectives: [{metric: "valid's auc", direction: Minimize}]}}
expect: {verdict: warn, message: "worst valid's auc"}
---
name: test-auc-mean is not minimized
base: job
patch: {spec: {objectives: [{metric: "test-auc-mean", direction: Minimize}]}}
expect: {verdict: warn, message: "worst test-auc-mean"}
---
name: eval/macro_f1 is not minimized
base: job
patch: {spec: {objectives: [{metric: "eval/macro_f1", direction: Minimize}]}}
expect: {verdict: warn, message: "worst eval/macro_f1"}
---
name: Val Accuracy is not minimized
base: job
patch: {spec: {objectives: [{metric: "Val Accuracy", direction: Minimize}]}}
expect: {verdict: warn, message: "worst Val Accuracy"}
---
name: ndcg@10 is not minimized
base: job
patch: {spec: {objectives: [{metric: "ndcg@10", direction: Minimize}]}}
expect: {verdict: warn, message: "worst ndcg@10"}
---
name: validation_0-logloss is not maximized
base: job
patch: {spec: {objectives: [{metric: "validation_0-logloss", direction: Maximize}]}}
expect: {verdict: warn, message: "worst validation_0-logloss"}
---
name: valid_1's l2 is not maximized
base: job
patch: {spec: {objectives: [{metric: "valid_1's l2", direction: Maximize}]}}
expect: {verdict: warn, message: "worst valid_1's l2"}
---
name: 1-auc may be minimized
base: job
patch: {spec: {objectives: [{metric: "1-auc", direction: Minimize}]}}
expect: {verdict: admit}
---
name: neg_accuracy may be minimized
base: job
patch: {spec: {objectives: [{metric: "neg_accuracy", direction: Minimize}]}}
expect: {verdict: admit}
---
name: time_to_accuracy may be minimized
base: job
patch: {spec: {objectives: [{metric: "time_to_accuracy", direction: Minimize}]}}
expect: {verdict: admit}
