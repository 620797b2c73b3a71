name: when names choices of its parent
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}}
  - op: add
    path: /spec/parameters/-
    value: {name: momentum, searchSpace: {discrete: {values: ["0.8", "0.9"]}}, when: {parameter: opt, values: [sgd, adam]}}
expect: {verdict: admit}
---
name: when names something else
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}}
  - op: add
    path: /spec/parameters/-
    value: {name: momentum, searchSpace: {discrete: {values: ["0.8", "0.9"]}}, when: {parameter: opt, values: [sgd, SGD]}}
expect:
  verdict: deny
  field: spec.parameters[momentum].when.values
  message: "\"SGD\" is not one of the choices of opt"
---
name: when names a number of an Int, in any spelling
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["3.0"]}}
expect: {verdict: admit}
---
name: or of a stepped range
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "0.1", max: "1", step: "0.1"}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["0.3"]}}
expect: {verdict: admit}
---
name: when names a number out of range
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["3", "4"]}}
expect:
  verdict: deny
  field: spec.parameters[units].when.values
  message: "a value of layers lies outside {\"uniform\":{\"max\":\"3\", \"min\":\"1\", \"type\":\"Int\"}}"
---
name: when names a number that is no discrete value
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {discrete: {values: ["2", "4"]}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["3"]}}
expect:
  verdict: deny
  field: spec.parameters[units].when.values
  message: "a value of layers lies outside {\"discrete\":{\"values\":[\"2\", \"4\"]}}"
---
name: when names a word for a number
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: [three]}}
expect:
  verdict: deny
  field: spec.parameters[units].when.values
  message: a value of layers is not a finite number of at most 24 characters
---
name: a starting point meets a condition as a number
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["3"]}}
    startingPoints: [{parameters: [{name: layers, value: "3e0"}, {name: units, value: "1"}]}]
expect: {verdict: admit}
---
name: and must then set the parameter
base: job
patch:
  spec:
    parameters:
      - {name: layers, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: units, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: layers, values: ["3"]}}
    startingPoints: [{parameters: [{name: layers, value: "3.0"}]}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: units has no value
