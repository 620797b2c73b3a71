name: a rule over parameters
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden % 8 == 0 && hidden * lr <= 1e1 || optimizer != 'sgd'"}]}}
expect: {verdict: admit}
---
name: a rule over metrics
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "metrics['p99 ms'] <= 20 && metrics.latency < metrics[\"loss\"] && metrics.size() > 0"}]}}
expect: {verdict: admit}
---
name: strings and comments may hold anything
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "optimizer in ['a = (b and', \"it's\"] // or not"}]}}
expect: {verdict: admit}
---
name: functions, members and loops
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "[8, 16].exists( n, hidden % n == 0) && optimizer.startsWith('a') && double(size(optimizer)) > .5"}]}}
expect: {verdict: admit}
---
name: = for ==
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden % 8 = 0"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "CEL has no =; write =="
---
name: and for &&
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden > 99 and (lr < 1)"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "CEL has no and; write &&"
---
name: a power
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden ** 2 < 9"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "CEL has no **; write x * x"
---
name: a misspelt parameter
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hiden > 99"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "hiden is neither a parameter nor a function of CEL"
---
name: a choice without quotes
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "optimizer == sgd"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "put a choice in quotes"
---
name: a metric without metrics
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "latency < 20"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "latency is a metric; write metrics['latency']"
---
name: a metric that is not recorded
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "metrics['Latency'] < 20"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "the metric \"Latency\" is not recorded"
---
name: or is not, as a member
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "metrics.memory < 20"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "the metric \"memory\" is not recorded"
---
name: an open bracket
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "(hidden + 1 > 99"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "the brackets () do not pair up"
---
name: an open quote
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "optimizer == 'sgd"}]}}
expect:
  verdict: deny
  field: spec.constraints[1].rule
  message: "a quote is not closed"
