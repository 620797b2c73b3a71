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
name: a rule may read fractions from the start
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["1", "0.5"]}}}], constraints: [{rule: x < 1}]}}
expect: {verdict: admit}
