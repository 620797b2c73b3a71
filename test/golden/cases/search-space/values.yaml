name: a choice is spelled as in the list
base: spaces
patch:
  - {op: remove, path: /spec/startingPoints/0/parameters/9}
  - {op: replace, path: /spec/startingPoints/0/parameters/8/value, value: "Plain"}
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[momentum].value
  message: '"Plain" is not one of the choices'
---
name: a number cannot be a word
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/0/value, value: "NaN"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[lr].value
  message: '"NaN" is not a finite number'
---
name: a number cannot overflow
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "-1e999"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[bias].value
  message: "is not a finite number"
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
  field: spec.startingPoints[0].parameters[bias].value
  message: "at most 24 characters"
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
  field: spec.startingPoints[0].parameters[lr].value
  message: "0.00009 is below min 1e-4"
---
name: a value cannot be above max
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/9/value, value: "1.01"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[beta].value
  message: "1.01 is above max 1"
---
name: a value far beyond an integer range gets the same answer
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "1e300"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[width].value
  message: "1e300 is above max 64"
---
name: the bounds of a normal distribution hold
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/5/value, value: "2.5"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[bias].value
  message: "2.5 is above max 2"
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
  field: spec.startingPoints[0].parameters[decay].value
  message: "0 is not above 0, as all values of logNormal are"
---
name: logNormal does not take the logarithm
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/6/value, value: "-6.9"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[decay].value
  message: "-6.9 is not above 0, as all values of logNormal are"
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
  field: spec.startingPoints[0].parameters[layers].value
  message: "2.5 is not a whole number"
---
name: not even one that a double loses
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "2.00000000000000000001"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[layers].value
  message: "is not a whole number"
---
name: the steps of an integer start at min
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/2/value, value: "12"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[width].value
  message: "12 is not -3 plus a multiple of the step 4"
---
name: a value cannot lie between steps
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.35"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[dropout].value
  message: "0.35 is not 0.1 plus a multiple of the step 0.1"
---
name: max need not be on a step
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.75"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[dropout].value
  message: "plus a multiple of the step"
---
name: a value just off a step is off it
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.300000000000001"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[dropout].value
  message: "plus a multiple of the step"
---
name: so is the rounding error of a double
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.30000000000000004"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[dropout].value
  message: "plus a multiple of the step"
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
  field: spec.startingPoints[0].parameters[batch].value
  message: "64 is not one of the discrete values"
---
name: sharing its double is not enough
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/4/value, value: "0.29999999999999999"}]
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[batch].value
  message: "is not one of the discrete values"
