name: a pattern with an unclosed group is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "has unbalanced parentheses"
---
name: a pattern with a stray parenthesis is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+))'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "has unbalanced parentheses"
---
name: a pattern with an unclosed class is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=([0-9.+)'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "has an unclosed ["
---
name: a pattern with a last backslash is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(a)(b)\'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "ends in a backslash"
---
name: a pattern with a lookbehind is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(?<=val )(\w+)=(\d+)'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "has a lookahead, a lookbehind"
---
name: a pattern with a leading star is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '*(\w+)=(\d+)'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "repeats nothing"
---
name: a pattern with a possessive repetition is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w++)=(\d+)'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "repeats a repetition"
---
name: a pattern with a backreference is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+) \1'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "has a backreference"
---
name: a pattern with one group is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(?:val_)?loss=(\S+)'
expect:
  verdict: deny
  field: spec.metrics.patterns
  message: "needs two groups"
---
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
