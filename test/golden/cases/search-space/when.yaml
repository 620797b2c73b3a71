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
  message: '"SGD" is not a choice of opt'
