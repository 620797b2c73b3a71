# Admission lets these through in silence. The verdicts are those of check.
name: a logNormal mean given as the value
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0.001", stdDev: "1", max: "0.1"}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.logNormal
  message: "give mean as a natural logarithm"
---
name: a logNormal mean far below min
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "-12", stdDev: "1", min: "0.001"}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.logNormal
  message: "exclude e^-12"
---
name: logNormal bounds close around the typical value
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "-6.9", stdDev: "1", min: "0.001", max: "0.0011"}}}
expect: {verdict: admit}
