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
  spec: {jobTemplate: {metadata: {labels: {jobset.sigs.k8s.io/job-index: "0"}}}}
patch:
  spec: {suspend: true}
expect: {verdict: admit}
---
name: a template beyond the limit is refused, not let through unread
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: [&text "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text]
expect:
  verdict: deny
  message: at most 262144 characters
---
name: a spec that leaves no room for one trial
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: [&text "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<",
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text,
      *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text, *text]
expect:
  verdict: deny
  message: leave no room for a trial
---
name: the result repeats a large record, which takes room too
base: job
patch:
  spec:
    numTrials: 22
    parameters:
      - {name: p0, searchSpace: &long {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: p1, searchSpace: *long}
      - {name: p2, searchSpace: *long}
      - {name: p3, searchSpace: *long}
      - {name: p4, searchSpace: *long}
      - {name: p5, searchSpace: *long}
      - {name: p6, searchSpace: *long}
      - {name: p7, searchSpace: *long}
      - {name: p8, searchSpace: *long}
      - {name: p9, searchSpace: *long}
expect:
  verdict: deny
  message: lower numTrials to 21
---
name: a parent's name takes room under pbt
base: job
patch:
  spec:
    numTrials: 1000
    searchAlgorithm: {pbt: {}}
    parameters:
      - {name: p0, searchSpace: &long {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}

expect:
  verdict: deny
  message: might not fit in one object
