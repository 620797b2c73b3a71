# What the history needs beyond the rules of the CRD.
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
name: rungs take room beside a long spec
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: p0, searchSpace: &wide {categorical: {choices: [a, "<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}}
  - {op: add, path: /spec/parameters/-, value: {name: p1, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p2, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p3, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p4, searchSpace: *wide}}
  - {op: add, path: /spec/pruneAlgorithm, value: {asha: {}}}
  - {op: add, path: /spec/numTrials, value: 842}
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
  message: "lower numTrials to 841"
---
name: so does the Pareto front
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: p0, searchSpace: &wide {categorical: {choices: [a, "<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}}
  - {op: add, path: /spec/parameters/-, value: {name: p1, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p2, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p3, searchSpace: *wide}}
  - {op: add, path: /spec/parameters/-, value: {name: p4, searchSpace: *wide}}
  - {op: add, path: /spec/objectives/-, value: {metric: latency}}
  - {op: add, path: /spec/numTrials, value: 918}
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
  message: "lower numTrials to 917"
---
name: a job that would be refused today can still be suspended
base: job
old:
  spec: {jobTemplate: {metadata: {labels: {model: acme/large}}}}
patch:
  spec: {suspend: true}
expect: {verdict: admit}
