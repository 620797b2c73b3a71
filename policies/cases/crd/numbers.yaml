name: a uniform min that is a word is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: low, max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.min
  message: "is not a finite number"
---
name: a uniform max that overflows is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1e999"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.max
  message: "is not a finite number"
---
name: a step with a decimal comma is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0,1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.step
  message: "is not a finite number"
---
name: an Int bound with underscores is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1", max: "1_000", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.max
  message: "is not a finite number"
---
name: a logUniform min that underflows is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "1e-999", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logUniform.min
  message: "is not a finite number"
---
name: an infinite logUniform max is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "1", max: inf}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logUniform.max
  message: "is not a finite number"
---
name: a mean of NaN is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: NaN, stdDev: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal.mean
  message: "is not a finite number"
---
name: a hexadecimal stdDev is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "0x10"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal.stdDev
  message: "is not a finite number"
---
name: a normal min with a space is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: " -1", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal.min
  message: "is not a finite number"
---
name: a normal max with a unit is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: "-1", max: 1k}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal.max
  message: "is not a finite number"
---
name: a logNormal mean that is a formula is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: ln(2), stdDev: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal.mean
  message: "is not a finite number"
---
name: a logNormal stdDev that is a lone point is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0", stdDev: "."}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal.stdDev
  message: "is not a finite number"
---
name: a logNormal min without an exponent is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0", stdDev: "1", min: 1e, max: "2"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal.min
  message: "is not a finite number"
---
name: a logNormal max whose mantissa makes it overflow is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0", stdDev: "1", max: "1000e307"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal.max
  message: "is not a finite number"
---
name: a discrete value that is a word is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {discrete: {values: ["1", auto]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.discrete.values[1]
  message: "is not a finite number"
---
name: a goal that is a percentage is refused
base: job
patch: {spec: {objectives: [{metric: accuracy, goal: 95%}]}}
expect:
  verdict: deny
  field: spec.objectives[0].goal
  message: "is not a finite number"
---
name: an unquoted number is refused
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: 0.5, max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.min
  message: "must be of type string"
---
name: numbers may be spelled in many ways
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {uniform: {min: ".5", max: "5."}}}
      - {name: b, searchSpace: {logUniform: {min: "1E-03", max: "+1e-1"}}}
      - {name: c, searchSpace: {uniform: {min: "100", max: "1e3", type: Int}}}
      - {name: d, searchSpace: {logUniform: {min: "1e-300", max: "9.9e307"}}}
expect: {verdict: admit}
---
name: an Int logUniform bound that is a word is refused
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: many, type: Int}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: an Int uniform bound that is a word is refused
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1", max: many, type: Int}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: an Int step that is a word is refused
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "9", step: two, type: Int}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: a stepped min that is a word is refused
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: low, max: "9", step: "2"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: a stepped min cannot become a word
base: job
old: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "9", step: "2"}}}]}}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: low, max: "9", step: "2"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: two numbers with a space between them are not one
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1 2", max: "9"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
