name: a point may set a parameter of every kind
base: spaces
expect: {verdict: admit}
---
name: its parameters may stand in any order
base: spaces
patch: [{op: move, from: /spec/startingPoints/0/parameters/9, path: /spec/startingPoints/0/parameters/0}]
expect: {verdict: admit}
---
name: the list may be empty
base: job
patch: {spec: {startingPoints: []}}
expect: {verdict: admit}
---
name: starting points may use up the budget
base: job
patch:
  spec:
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]
    numTrials: 2
expect: {verdict: admit}
---
name: they cannot exceed it
base: job
patch:
  spec:
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]
    numTrials: 1
    parallelTrials: 1
expect:
  verdict: deny
  field: spec.numTrials
  message: "the 2 starting points count towards a budget of 1"
---
name: the budget may later fall below them
base: job
old:
  spec:
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]
patch:
  spec:
    numTrials: 1
    parallelTrials: 1
expect: {verdict: admit}
---
name: a name must be that of a parameter
base: spaces
patch:
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: replace, path: /spec/startingPoints/1/parameters/0/value, value: "0.02"}
  - {op: add, path: /spec/startingPoints/1/parameters/-, value: {name: LR, value: "0.01"}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: "\"LR\" is not a parameter"
---
name: a misspelt name is reported before the value that it leaves missing
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/name, value: drop}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "\"drop\" is not a parameter"
---
name: a parameter cannot be left out
base: spaces
patch: [{op: remove, path: /spec/startingPoints/0/parameters/2}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: width has no value
---
name: nor can one whose condition holds, even with otherwise
base: spaces
patch: [{op: remove, path: /spec/startingPoints/0/parameters/9}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: beta has no value
---
name: a parameter whose condition does not hold is left out
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/8/value, value: "plain"}
  - {op: remove, path: /spec/startingPoints/0/parameters/9}
expect: {verdict: admit}
---
name: so is one whose parent does not exist
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/7/value, value: "adam"}
  - {op: remove, path: /spec/startingPoints/0/parameters/9}
  - {op: remove, path: /spec/startingPoints/0/parameters/8}
expect: {verdict: admit}
---
name: a parameter whose condition does not hold cannot be set
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/8/value, value: "plain"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: its condition on momentum does not hold
---
name: nor can one whose parent does not exist
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/7/value, value: "adam"}
  - {op: remove, path: /spec/startingPoints/0/parameters/8}
expect:
  verdict: deny
  field: spec.startingPoints
  message: its condition on momentum does not hold
---
name: two points may differ in one value
base: spaces
patch:
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: replace, path: /spec/startingPoints/1/parameters/9/value, value: "0.8"}
expect: {verdict: admit}
---
name: choices that spell the same number differ
base: spaces
patch:
  - {op: replace, path: /spec/startingPoints/0/parameters/7/value, value: "1"}
  - {op: remove, path: /spec/startingPoints/0/parameters/9}
  - {op: remove, path: /spec/startingPoints/0/parameters/8}
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: replace, path: /spec/startingPoints/1/parameters/7/value, value: "1.0"}
expect: {verdict: admit}
---
name: a point cannot be repeated
base: spaces
patch:
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: replace, path: /spec/startingPoints/1/parameters/9/value, value: "0.8"}
expect:
  verdict: deny
  field: spec.startingPoints
  message: the same point stands twice
---
name: not in another spelling or order either
base: spaces
patch:
  - {op: copy, from: /spec/startingPoints/0, path: /spec/startingPoints/-}
  - {op: replace, path: /spec/startingPoints/1/parameters/0/value, value: "1e-2"}
  - {op: replace, path: /spec/startingPoints/1/parameters/5/value, value: "-0.0"}
  - {op: move, from: /spec/startingPoints/1/parameters/9, path: /spec/startingPoints/1/parameters/0}
expect:
  verdict: deny
  field: spec.startingPoints
  message: the same point stands twice
---
name: the last of 20 points is checked
base: job
patch:
  spec:
    numTrials: 20
    startingPoints:
      - parameters: [{name: lr, value: "1e-3"}]
      - parameters: [{name: lr, value: "2e-3"}]
      - parameters: [{name: lr, value: "3e-3"}]
      - parameters: [{name: lr, value: "4e-3"}]
      - parameters: [{name: lr, value: "5e-3"}]
      - parameters: [{name: lr, value: "6e-3"}]
      - parameters: [{name: lr, value: "7e-3"}]
      - parameters: [{name: lr, value: "8e-3"}]
      - parameters: [{name: lr, value: "9e-3"}]
      - parameters: [{name: lr, value: "10e-3"}]
      - parameters: [{name: lr, value: "11e-3"}]
      - parameters: [{name: lr, value: "12e-3"}]
      - parameters: [{name: lr, value: "13e-3"}]
      - parameters: [{name: lr, value: "14e-3"}]
      - parameters: [{name: lr, value: "15e-3"}]
      - parameters: [{name: lr, value: "16e-3"}]
      - parameters: [{name: lr, value: "17e-3"}]
      - parameters: [{name: lr, value: "18e-3"}]
      - parameters: [{name: lr, value: "19e-3"}]
      - parameters: [{name: lr, value: "1"}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of lr lies outside {\"logUniform\":{\"max\":\"0.1\", \"min\":\"1e-4\", \"type\":\"Float\"}}"
