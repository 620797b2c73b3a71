name: the budget and lifecycle fields may change
base: job
old: {}
patch:
  spec: {numTrials: 9, parallelTrials: 3, maxFailedTrials: 2, suspend: true, activeDeadlineSeconds: 60, retainTrials: Best}
expect: {verdict: admit}
---
name: limits may be removed
base: job
old: {spec: {maxFailedTrials: 2, activeDeadlineSeconds: 60}}
patch: {spec: {maxFailedTrials: null, activeDeadlineSeconds: null}}
expect: {verdict: admit}
---
name: a goal cannot be added
base: job
old: {}
patch: {spec: {objectives: [{metric: loss, goal: "0.1"}]}}
expect:
  verdict: deny
  field: spec.objectives
  message: "objectives is immutable"
---
name: an algorithm cannot be added
base: job
old: {}
patch: {spec: {searchAlgorithm: {random: {}}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: "searchAlgorithm is immutable"
---
name: an algorithm cannot be removed
base: job
old: {spec: {searchAlgorithm: {random: {}}}}
patch: {spec: {searchAlgorithm: null}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: "searchAlgorithm is immutable"
---
name: a seed cannot change
base: job
old: {spec: {searchAlgorithm: {random: {seed: 1}}}}
patch: {spec: {searchAlgorithm: {random: {seed: 2}}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: "searchAlgorithm is immutable"
---
name: managedBy cannot be removed
base: job
old: {spec: {managedBy: example.com/tuner}}
patch: {spec: {managedBy: null}}
expect:
  verdict: deny
  field: spec.managedBy
  message: "managedBy is immutable"
---
name: after a result, metrics cannot be added
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch: {spec: {metrics: {additional: [accuracy]}}}
expect:
  verdict: deny
  field: spec.metrics
  message: metrics cannot change once
---
name: after a result, a TrainJob's image cannot change
base: trainjob
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch: {spec: {trainJobTemplate: {spec: {trainer: {image: "trainer:2"}}}}}
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: after a result, a Job's labels cannot change
base: job
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch: {spec: {jobTemplate: {metadata: {labels: {team: vision}}}}}
expect:
  verdict: deny
  field: spec
  message: the template cannot change once a trial has succeeded
---
name: parameters cannot be reordered
base: job
old:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {uniform: {min: "0", max: "1"}}}
patch: [{op: move, from: /spec/parameters/1, path: /spec/parameters/0}]
expect:
  verdict: deny
  field: spec.parameters
  message: "the order of parameters"
---
name: choices cannot be reordered
base: job
old:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {uniform: {min: "0", max: "1"}}}
patch: [{op: move, from: /spec/parameters/0/searchSpace/categorical/choices/1, path: /spec/parameters/0/searchSpace/categorical/choices/0}]
expect:
  verdict: deny
  field: spec.parameters[0].searchSpace.categorical.choices
  message: choices can only be appended
---
name: after a result, a TrainJob's variables cannot be reordered
base: trainjob
old:
  spec: {trainJobTemplate: {spec: {trainer: {env: [{name: A, value: a}, {name: B, value: $(A)}]}}}}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: [{op: move, from: /spec/trainJobTemplate/spec/trainer/env/1, path: /spec/trainJobTemplate/spec/trainer/env/0}]
expect:
  verdict: deny
  field: spec
  message: "the order of the template's lists cannot change once a trial has succeeded or been pruned"
---
name: after a result, a Job's containers cannot be reordered
base: job
old:
  - {op: add, path: /status, value: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: sync, image: "sync:1", resources: {limits: {cpu: 1, memory: 1Gi}}}}
patch: [{op: move, from: /spec/jobTemplate/spec/template/spec/containers/1, path: /spec/jobTemplate/spec/template/spec/containers/0}]
expect:
  verdict: deny
  field: spec
  message: "the order of the template's lists cannot change once a trial has succeeded or been pruned"
---
name: a template with quantities compares equal to itself
base: job
old:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: sync, image: "sync:1", resources: {limits: {cpu: 1, memory: 1Gi}}}}
patch: {spec: {numTrials: 5}}
expect: {verdict: admit}
---
name: after a result, objectives cannot be reordered
base: job
old:
  spec: {objectives: [{metric: loss}, {metric: latency}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: [{op: move, from: /spec/objectives/1, path: /spec/objectives/0}]
expect:
  verdict: deny
  field: spec
  message: the names of metrics cannot change
---
name: a pruner cannot be added
base: job
old: {}
patch: {spec: {pruneAlgorithm: {asha: {}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "pruneAlgorithm is immutable"
---
name: a pruner cannot be removed
base: job
old: {spec: {pruneAlgorithm: {asha: {}}}}
patch: {spec: {pruneAlgorithm: null}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "pruneAlgorithm is immutable"
---
name: a pruner cannot change
base: job
old: {spec: {pruneAlgorithm: {asha: {}}}}
patch: {spec: {pruneAlgorithm: {asha: {minSteps: 2}}}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "pruneAlgorithm is immutable"
---
name: starting points may be added
base: job
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
expect: {verdict: admit}
---
name: starting points cannot be removed
base: job
old: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
patch: {spec: {startingPoints: null}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: "startingPoints is immutable"
---
name: a starting point cannot change
base: job
old: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.02"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: "startingPoints is immutable"
---
name: starting points cannot be reordered
base: job
old:
  spec:
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]
patch: [{op: move, from: /spec/startingPoints/1, path: /spec/startingPoints/0}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "startingPoints is immutable"
---
name: the order of the parameters of a starting point means nothing
base: job
old:
  spec:
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: x, searchSpace: {discrete: {values: ["1"]}}}
    startingPoints: [{parameters: [{name: lr, value: "0.01"}, {name: x, value: "1"}]}]
patch: [{op: move, from: /spec/startingPoints/0/parameters/1, path: /spec/startingPoints/0/parameters/0}]
expect: {verdict: admit}
---
name: a client may drop an empty list of starting points
base: job
old: {spec: {startingPoints: []}}
patch: {spec: {startingPoints: null}}
expect: {verdict: admit}
---
name: the budget may change beside a pruner and starting points
base: job
old:
  spec:
    pruneAlgorithm: {asha: {}}
    startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]
patch: {spec: {numTrials: 9}}
expect: {verdict: admit}
---
name: after a result, constraints cannot change
base: job
old:
  spec: {constraints: [{rule: "lr < 0.01"}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {constraints: [{rule: "lr < 0.02"}]}}
expect:
  verdict: deny
  field: spec.constraints
  message: constraints cannot change once
---
name: prior trials cannot be added
base: job
old: {}
patch: {spec: {priorTrials: [{parameters: [{name: lr, value: "0.01"}], metrics: [{name: loss, value: "0.3"}]}]}}
expect:
  verdict: deny
  field: spec.priorTrials
  message: "priorTrials is immutable"
