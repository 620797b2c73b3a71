name: a choice is spelled as in the list
base: spaces
patch:
  - {op: remove, path: /spec/startingPoints/0/parameters/9}
  - {op: replace, path: /spec/startingPoints/0/parameters/8/value, value: "Plain"}
expect:
  verdict: deny
  field: spec.startingPoints
  message: "\"Plain\" is not one of the choices"
---
name: a number cannot be a word
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/0/value, value: "NaN"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: a value of lr is not a finite number of at most 24 characters
---
name: a number cannot overflow
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "-1e999"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: is not a finite number
---
name: a number may have 24 characters
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "-1.2345678901234567e-300"}]
expect: {verdict: admit}
---
name: it cannot have 25
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "-1.23456789012345678e-300"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: at most 24 characters
---
name: a value may be its lowest
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/0/value, value: "0.0001"}
  - {op: replace, path: /spec/startingPoints/0/parameters/1/value, value: ".1"}
  - {op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "-3"}
  - {op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "1"}
  - {op: replace, path: /spec/startingPoints/0/parameters/9/value, value: "0"}
expect: {verdict: admit}
---
name: a value may be its highest
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/0/value, value: "1e-1"}
  - {op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.7"}
  - {op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "61"}
  - {op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "12"}
  - {op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "2"}
expect: {verdict: admit}
---
name: a value cannot be below min
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/0/value, value: "0.00009"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of lr lies outside {\"logUniform\":{\"max\":\"0.1\", \"min\":\"1e-4\", \"type\":\"Float\"}}"
---
name: a value cannot be above max
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/9/value, value: "1.01"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of beta lies outside {\"uniform\":{\"max\":\"1\", \"min\":\"0\", \"type\":\"Float\"}}"
---
name: a value far beyond an integer range gets the same answer
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "1e300"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of width lies outside {\"uniform\":{\"max\":\"64\", \"min\":\"-3\", \"step\":\"4\", \"type\":\"Int\"}}"
---
name: the bounds of a normal distribution hold
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "2.5"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of bias lies outside {\"normal\":{\"max\":\"2\", \"mean\":\"0\", \"stdDev\":\"1\"}}"
---
name: a side without a bound is open
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "-1e300"}
  - {op: replace, path: /spec/startingPoints/0/parameters/6/value, value: "1e300"}
expect: {verdict: admit}
---
name: logNormal has no 0
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/6/value, value: "0"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of decay lies outside {\"logNormal\":{\"mean\":\"-6.9\", \"stdDev\":\"1\"}}"
---
name: logNormal does not take the logarithm
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/6/value, value: "-6.9"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of decay lies outside {\"logNormal\":{\"mean\":\"-6.9\", \"stdDev\":\"1\"}}"
---
name: a whole number may be spelled in any way
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "1e1"}
  - {op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "13.0"}
expect: {verdict: admit}
---
name: a whole number may have 16 digits
base: spaces
patch:
  - {op: replace, path: /spec/parameters/2/searchSpace, value: {uniform: {min: "-9007199254740992", max: "9007199254740992", type: Int}}}
  - {op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "9007199254740991"}
expect: {verdict: admit}
---
name: type Int takes no fraction
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "2.5"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of layers lies between those of {\"max\":\"12\", \"min\":\"1\", \"type\":\"Int\"}"
---
name: the steps of an integer start at min
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "12"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of width lies between those of {\"max\":\"64\", \"min\":\"-3\", \"step\":\"4\", \"type\":\"Int\"}"
---
name: a value cannot lie between steps
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.35"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of dropout lies between those of {\"max\":\"0.75\", \"min\":\"0.1\", \"step\":\"0.1\", \"type\":\"Float\"}"
---
name: max need not be on a step
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.75"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of dropout lies between those of {\"max\":\"0.75\", \"min\":\"0.1\", \"step\":\"0.1\", \"type\":\"Float\"}"
---
name: a value just off a step is off it
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.300000000000001"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of dropout lies between those of {\"max\":\"0.75\", \"min\":\"0.1\", \"step\":\"0.1\", \"type\":\"Float\"}"
---
name: a step may lead through 0
base: spaces
patch:
  - {op: replace, path: /spec/parameters/1/searchSpace, value: {uniform: {min: "-0.7", max: "0.7", step: "0.1"}}}
  - {op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0"}
expect: {verdict: admit}
---
name: a value may be many steps from min
base: spaces
patch:
  - {op: replace, path: /spec/parameters/1/searchSpace, value: {uniform: {min: "0.1", max: "1e6", step: "1e-7"}}}
  - {op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "999999.1234567"}
expect: {verdict: admit}
---
name: a step of many digits gives values of many
base: spaces
patch:
  - {op: replace, path: /spec/parameters/1/searchSpace, value: {uniform: {min: "0", max: "1", step: "0.3333333333333333"}}}
  - {op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.6666666666666666"}
expect: {verdict: admit}
---
name: a discrete value may be spelled in any way
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/4/value, value: "1000.0"}]
expect: {verdict: admit}
---
name: a discrete value of many digits may be spelled as listed
base: spaces
patch:
  - {op: replace, path: /spec/parameters/4/searchSpace, value: {discrete: {values: ["0.30000000000000004"]}}}
  - {op: replace, path: /spec/startingPoints/0/parameters/4/value, value: "0.30000000000000004"}
expect: {verdict: admit}
---
name: a discrete value must be listed
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/4/value, value: "64"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of batch lies outside {\"discrete\":{\"values\":[\"0.3\", \"32\", \"1e3\"]}}"
