name: a uniform range over three decades wants logUniform
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0.0001", max: "0.1"}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.uniform
  message: "use logUniform"
---
name: a range of integers over four decades wants logUniform
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "10", max: "100000", type: Int}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.uniform
  message: "from 10 to 100000"
---
name: two decades are fine
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0.001", max: "0.1"}}}
expect: {verdict: admit}
---
name: a range from 0 has no logarithm
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1000"}}}
expect: {verdict: admit}
---
name: a range across 0 has no logarithm
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "-0.0001", max: "1000"}}}
expect: {verdict: admit}
---
name: a stepped range is meant as it is
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0.001", max: "1", step: "0.001"}}}
expect: {verdict: admit}
---
name: three decades of integers are fine
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1", max: "1024", type: Int}}}
expect: {verdict: admit}
---
name: a seed has no scale
base: job
patch:
  spec:
    parameters:
      - {name: data_seed, searchSpace: {uniform: {min: "1", max: "1000000", type: Int}}}
expect: {verdict: admit}
---
name: a mean below min
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: "1"}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.normal
  message: "the bounds exclude the mean 0"
---
name: a mean above max
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "5", stdDev: "1", min: "1", max: "4"}}}
expect:
  verdict: warn
  field: spec.parameters[x].searchSpace.normal
  message: "the bounds exclude the mean 5"
---
name: a mean on a bound is half a bell curve
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: "0"}}}
expect: {verdict: admit}
