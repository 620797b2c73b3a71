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
