# Admission lets these through, and check refuses them.
name: a pattern with a reversed count is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w{5,2})=(\d+)'
expect: {verdict: admit}
---
name: a pattern with a reversed range is refused
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '([z-a]+)=(\d+)'
expect: {verdict: admit}
---
name: a pattern with an unclosed group
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+'
expect: {verdict: admit}
---
name: a pattern with a stray parenthesis
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+))'
expect: {verdict: admit}
---
name: a pattern with an unclosed class
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=([0-9.+)'
expect: {verdict: admit}
---
name: a pattern with a last backslash
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(a)(b)\'
expect: {verdict: admit}
---
name: a pattern with a lookbehind
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(?<=val )(\w+)=(\d+)'
expect: {verdict: admit}
---
name: a pattern with a leading star
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '*(\w+)=(\d+)'
expect: {verdict: admit}
---
name: a pattern with a possessive repetition
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w++)=(\d+)'
expect: {verdict: admit}
---
name: a pattern with a backreference
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(\w+)=(\d+) \1'
expect: {verdict: admit}
---
name: a pattern with one group
base: job
patch:
  spec:
    metrics:
      patterns:
        - '(\w+): (\S+)'
        - '(?:val_)?loss=(\S+)'
expect: {verdict: admit}
