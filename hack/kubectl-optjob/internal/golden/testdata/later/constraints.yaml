# Admission lets these through, and check refuses them.
name: = for ==
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden % 8 = 0"}]}}
expect: {verdict: admit}
---
name: and for &&
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden > 99 and (lr < 1)"}]}}
expect: {verdict: admit}
---
name: a power
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hidden ** 2 < 9"}]}}
expect: {verdict: admit}
---
name: a misspelt parameter
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "hiden > 99"}]}}
expect: {verdict: admit}
---
name: a choice without quotes
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "optimizer == sgd"}]}}
expect: {verdict: admit}
---
name: a metric without metrics
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "latency < 20"}]}}
expect: {verdict: admit}
---
name: a metric that is not recorded
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "metrics['Latency'] < 20"}]}}
expect: {verdict: admit}
---
name: or is not, as a member
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "metrics.memory < 20"}]}}
expect: {verdict: admit}
---
name: an open bracket
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "(hidden + 1 > 99"}]}}
expect: {verdict: admit}
---
name: an open quote
base: constrained
patch: {spec: {constraints: [{rule: "lr > 0"}, {rule: "optimizer == 'sgd"}]}}
expect: {verdict: admit}
