name: a parameter needs a search space
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace
  message: set exactly one of
---
name: a parameter cannot have two search spaces
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1"}, discrete: {values: ["1"]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace
  message: set exactly one of
---
name: a uniform range cannot be reversed
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "10", max: "9"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "uniform needs min < max"
---
name: a uniform range cannot be one point
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1", max: "1.0"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "uniform needs min < max"
---
name: a uniform range may lie below zero
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "-3", max: "-1", step: "0.5"}}}
expect: {verdict: admit}
---
name: an Int range cannot have fractional bounds
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "2.2", max: "2.9", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "with type Int, min, max and step must be whole numbers"
---
name: an Int range cannot have a fractional step
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1", max: "9", step: "1.5", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "with type Int, min, max and step must be whole numbers"
---
name: an Int range cannot be huge
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1e30", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "with type Int, min, max and step must be whole numbers"
---
name: an Int range cannot pass 2^53 by one
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "9007199254740993", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "with type Int, min, max and step must be whole numbers"
---
name: an Int range may reach 2^53
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "-9007199254740992", max: "9007199254740992", type: Int}}}
expect: {verdict: admit}
---
name: a step cannot be zero
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.step
  message: step must be above 0
---
name: a step cannot be negative
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "-0.1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.step
  message: step must be above 0
---
name: a step cannot exceed the range
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "2"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.step
  message: step 2 is wider than the range
---
name: a step may equal the range, whatever binary arithmetic says
base: job
patch:
  spec:
    numTrials: 2
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0.1", max: "0.3", step: "0.2"}}}
expect: {verdict: admit}
---
name: a step need not divide the range
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.3"}}}
expect: {verdict: admit}
---
name: a step cannot vanish beside the bounds
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "1e-20"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform.step
  message: step 1e-20 is too fine
---
name: stepped values cannot need more digits than a record holds
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1e-80", max: "1", step: "0.1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "its values, min + k * step, would need too many digits"
---
name: a step cannot be spelled with more digits than a number has
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.1000000000000000000000000001"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.uniform
  message: "its values, min + k * step, would need too many digits"
---
name: a logarithmic range cannot start at 0
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "0", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logUniform.min
  message: "logUniform needs min > 0"
---
name: a logarithmic range cannot be reversed
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "1e-2", max: "1e-5"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logUniform
  message: "logUniform needs min < max"
---
name: a logarithmic Int range cannot have fractional bounds
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "0.5", max: "64", type: Int}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logUniform
  message: "with type Int, min and max must be whole"
---
name: a logarithmic range may hold Ints
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "1", max: "1024", type: Int}}}
expect: {verdict: admit}
---
name: a normal distribution needs a spread
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "0"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal.stdDev
  message: "normal needs stdDev > 0"
---
name: normal bounds cannot be reversed
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1", min: "1", max: "-1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.normal
  message: "normal needs min < max"
---
name: a normal distribution may have one bound
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0.5", stdDev: "1", min: "0"}}}
expect: {verdict: admit}
---
name: a logNormal distribution needs a spread
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0", stdDev: "-1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal.stdDev
  message: "logNormal needs stdDev > 0"
---
name: a logNormal min is not a logarithm
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "-6.9", stdDev: "1", min: "-9"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal
  message: logNormal needs min and max above 0
---
name: a logNormal max is not a logarithm
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "-6.9", stdDev: "1", max: "-2"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal
  message: logNormal needs min and max above 0
---
name: logNormal bounds cannot be reversed
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "0", stdDev: "1", min: "2", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal
  message: "logNormal needs min < max"
---
name: a logNormal mean is a logarithm
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "1000", stdDev: "100"}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.logNormal
  message: logNormal values would overflow
---
name: a logNormal distribution may have bounds
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {logNormal: {mean: "-6.9", stdDev: "2.3", min: "1e-5", max: "0.1"}}}
expect: {verdict: admit}
---
name: discrete values cannot spell one number twice
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {discrete: {values: ["0.001", "0.01", "1e-3"]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.discrete.values
  message: two of the values spell the same number
---
name: discrete values may stand in any order
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {discrete: {values: ["0.1", "0.01", "1", "-5"]}}}
expect: {verdict: admit}
---
name: a choice cannot be empty
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {categorical: {choices: ["", --amp]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.categorical.choices
  message: choices cannot be empty
---
name: a choice cannot hold a NUL
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {categorical: {choices: ["a\0b"]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.categorical.choices
  message: choices cannot be empty or hold a NUL
---
name: a choice cannot repeat
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {categorical: {choices: [adam, adam]}}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.categorical.choices[1]
  message: "Duplicate value"
---
name: a choice may be any other text
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {categorical: {choices: ["$(HOME)", "a b", "it's", größe]}}}
expect: {verdict: admit}
---
name: a name cannot hold a dash
base: job
patch:
  spec:
    parameters:
      - {name: learning-rate, searchSpace: {uniform: {min: "0", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].name
  message: "parameter learning-rate: the name becomes part of an environment variable"
---
name: a name cannot start with a digit
base: job
patch:
  spec:
    parameters:
      - {name: 2nd, searchSpace: {uniform: {min: "0", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters[0].name
  message: "parameter 2nd: the name becomes part of an environment variable"
---
name: a grid cannot cover a range without a step
base: job
patch:
  spec:
    searchAlgorithm: {grid: {}}
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1"}}}
expect:
  verdict: deny
  field: spec.parameters
  message: "parameter x: grid needs a finite set of values"
---
name: a grid cannot cover a logarithmic range
base: job
patch:
  spec:
    searchAlgorithm: {grid: {}}
    parameters:
      - {name: x, searchSpace: {logUniform: {min: "1", max: "9"}}}
expect:
  verdict: deny
  field: spec.parameters
  message: "parameter x: grid needs a finite set of values"
---
name: a grid cannot cover a distribution
base: job
patch:
  spec:
    searchAlgorithm: {grid: {}}
    parameters:
      - {name: x, searchSpace: {normal: {mean: "0", stdDev: "1"}}}
expect:
  verdict: deny
  field: spec.parameters
  message: "parameter x: grid needs a finite set of values"
---
name: a grid covers every finite space
base: job
patch:
  spec:
    searchAlgorithm: {grid: {}}
    numTrials: 32
    parameters:
      - {name: a, searchSpace: {uniform: {min: "0", max: "1", step: "1"}}}
      - {name: b, searchSpace: {uniform: {min: "1", max: "2", type: Int}}}
      - {name: c, searchSpace: {logUniform: {min: "1", max: "2", type: Int}}}
      - {name: d, searchSpace: {discrete: {values: ["1", "2"]}}}
      - {name: e, searchSpace: {categorical: {choices: [a, b]}}}
expect: {verdict: admit}
---
name: a choice of 1024 bytes
base: job
patch: {spec: {numTrials: 2, parameters: [{name: prompt, searchSpace: {categorical: {choices: [short, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}}]}}
expect: {verdict: admit}
---
name: a choice of more bytes than characters
base: job
patch: {spec: {numTrials: 2, parameters: [{name: prompt, searchSpace: {categorical: {choices: [short, 語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語語]}}}]}}
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.categorical.choices
  message: "at most 1024 bytes"
---
name: a long choice counts in the size of the history
base: job
patch: {spec: {numTrials: 1000, parameters: [{name: prompt, searchSpace: {categorical: {choices: [short, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}}]}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 983"
---
name: raising numTrials is held to the size of the history too
base: job
old: {spec: {numTrials: 2, parameters: [{name: prompt, searchSpace: {categorical: {choices: [short, aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}}]}}
patch: {spec: {numTrials: 1000}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 983"
---
name: an Int logUniform range may reach 2^53
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: "9007199254740992", type: Int}}}]}}
expect: {verdict: admit}
---
name: it cannot go beyond
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: "1e17", type: Int}}}]}}
expect:
  verdict: deny
  message: "whole numbers within 2^53"
---
name: a step of 1 tells the largest integers apart
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "9007199254740992", step: "1", type: Int}}}]}}
expect: {verdict: admit}
---
name: the step of an Int gets no allowance for rounding
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "9007199254740990", max: "9007199254740991", step: "2", type: Int}}}]}}
expect:
  verdict: deny
  message: wider than the range
---
name: a stepped min cannot have 25 characters
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.10000000000000000000001", max: "1", step: "0.1"}}}]}}
expect:
  verdict: deny
  message: too many digits
---
name: normal may have a min alone
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "0"}}}]}}
expect: {verdict: admit}
---
name: logNormal may have a max alone
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "0", stdDev: "1", max: "3"}}}]}}
expect: {verdict: admit}
---
name: logNormal may have a min alone
base: job
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "0", stdDev: "1", min: "0.5"}}}]}}
expect: {verdict: admit}
