# What the search space and the history need beyond the rules of the CRD.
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
---
name: a long spec beside a history that fits (JSON spells < in six bytes)
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: p0, searchSpace: &wide {categorical: {choices: [a, "<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}}
  - {op: add, path: /spec/parameters/-, value: {name: p1, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p2, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p3, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p4, searchSpace: *wide}}
  - {op: add, path: /spec/numTrials, value: 974}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: [&text "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<",
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text]
expect: {verdict: admit}
---
name: a long spec beside a history that does not
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: p0, searchSpace: &wide {categorical: {choices: [a, "<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}}
  - {op: add, path: /spec/parameters/-, value: {name: p1, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p2, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p3, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p4, searchSpace: *wide}}
  - {op: add, path: /spec/numTrials, value: 975}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: [&text "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<",
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text]
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 974"
---
name: a job that would be refused today can still be suspended
base: job
old:
  spec: {jobTemplate: {metadata: {labels: {model: acme/large}}}}
patch:
  spec: {suspend: true}
expect: {verdict: admit}
