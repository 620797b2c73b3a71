name: a condition may name an earlier categorical parameter
base: job
patch:
  spec:
    parameters:
      - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: optimizer, values: [sgd], otherwise: ""}}
expect: {verdict: admit}
---
name: a condition cannot name an unknown parameter
base: job
patch:
  spec:
    parameters:
      - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: optimiser, values: [sgd]}}
expect:
  verdict: deny
  field: spec.parameters
  message: "which is not an earlier parameter"
---
name: a condition cannot name a later parameter
base: job
patch:
  spec:
    parameters:
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: optimizer, values: [sgd]}}
      - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
expect:
  verdict: deny
  field: spec.parameters
  message: "which is not an earlier parameter"
---
name: a condition cannot name its own parameter
base: job
patch:
  spec:
    parameters:
      - {name: momentum, searchSpace: {categorical: {choices: [a]}}, when: {parameter: momentum, values: [a]}}
expect:
  verdict: deny
  field: spec.parameters
  message: "which is not an earlier parameter"
---
name: a condition cannot name a continuous number
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "2"}}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["2"]}}
expect:
  verdict: deny
  field: spec.parameters
  message: "a when names a continuous parameter, which would never have its values"
---
name: conditions may nest
base: job
patch:
  spec:
    parameters:
      - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: nesterov, searchSpace: {categorical: {choices: ["true", "false"]}}, when: {parameter: optimizer, values: [sgd]}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: nesterov, values: ["true"]}}
expect: {verdict: admit}
---
name: otherwise cannot hold a NUL
base: job
patch:
  spec:
    parameters:
      - {name: optimizer, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: optimizer, values: [sgd], otherwise: "\0"}}
expect:
  verdict: deny
  field: spec.parameters[1].when.otherwise
  message: "cannot hold a NUL"
