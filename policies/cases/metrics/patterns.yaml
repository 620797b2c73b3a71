name: ordinary patterns are admitted
base: job
patch:
  spec:
    metrics:
      patterns:
        - '([\w|-]+)\s*=\s*([+-]?\d*(\.\d+)?([Ee][+-]?\d+)?)'
        - '(?i)^\{metricName: (?P<name>[\w-.]+), metricValue: (?P<value>.*?)\}$'
        - '\[(\p{L}{1,20})\] \((?:about )?([^]()]+)\)'
        - '([[:alpha:]]+)\Q (x) \E([-+.0-9]+)%?|{'
expect: {verdict: admit}
---
name: the largest patterns are within budget
base: job
patch:
  spec:
    metrics:
      patterns:
        - &long '(a)(b)xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'
        - *long
        - *long
        - *long
        - *long
        - *long
        - *long
        - *long
expect: {verdict: admit}
---
name: a pattern that is escaped twice
base: job
patch: {spec: {metrics: {patterns: ['([\\w-]+)=(\\d+)']}}}
expect: {verdict: warn, field: "spec.metrics.patterns", message: "only one backslash"}
---
name: a backslash before a digit class is meant
base: job
patch: {spec: {metrics: {patterns: ['(\w+)\\\d=(\d+)']}}}
expect: {verdict: admit}
