name: most of a job has defaults
base: job
patch: {spec: {objectives: [{}], numTrials: null, parallelTrials: null}}
expect:
  verdict: admit
  object:
    spec:
      objectives: [{metric: loss, direction: Minimize, strategy: Last}]
      numTrials: 1
      parallelTrials: 1
      suspend: false
      retainTrials: All
---
name: a name may have 63 characters
base: job
patch: {metadata: {name: nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn}}
expect: {verdict: admit}
---
name: a name cannot have 64 characters
base: job
patch: {metadata: {name: nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn}}
expect:
  verdict: deny
  message: "shorten it to 63 characters"
---
name: a name cannot hold a dot
base: job
patch: {metadata: {name: llama-3.1}}
expect:
  verdict: deny
  message: "use only lowercase letters, digits"
---
name: a name cannot start with a digit
base: job
patch: {metadata: {name: 7b}}
expect:
  verdict: deny
  message: "begin it with a letter"
---
name: a job needs a template
base: job
patch: {spec: {jobTemplate: null}}
expect:
  verdict: deny
  field: spec
  message: "set exactly one of trainJobTemplate"
---
name: a job cannot have two templates
base: job
patch: {spec: {trainJobTemplate: {spec: {runtimeRef: {name: torch-distributed}}}}}
expect:
  verdict: deny
  field: spec
  message: "set exactly one of trainJobTemplate"
---
name: an algorithm cannot be empty
base: job
patch: {spec: {searchAlgorithm: {}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: "set exactly one of random"
---
name: a job cannot have two algorithms
base: job
patch:
  spec:
    searchAlgorithm: {random: {}, grid: {}}
    parameters:
      - {name: x, searchSpace: {discrete: {values: ["1", "2", "3", "4"]}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm
  message: "set exactly one of random"
---
name: parallelism cannot exceed the budget
base: job
patch: {spec: {parallelTrials: 5}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "parallelTrials (5) cannot exceed numTrials (4)"
---
name: scaling cannot exceed the budget
base: job
old: {}
subresource: scale
patch: {spec: {replicas: 5}}
expect:
  verdict: deny
  message: "parallelTrials (5) cannot exceed numTrials (4)"
---
name: a job may be scaled to 0
base: job
old: {}
subresource: scale
patch: {spec: {replicas: 0}}
expect: {verdict: admit}
---
name: a mistyped field is refused
base: job
patch: {spec: {maxTrials: 5}}
expect:
  verdict: deny
  message: "spec.maxTrials"
---
name: an objective cannot end in a space
base: job
patch: {spec: {objectives: [{metric: "loss "}]}}
expect:
  verdict: deny
  field: spec.objectives[0].metric
  message: "no trial would report this metric"
---
name: an additional metric cannot hold an invisible character
base: job
patch: {spec: {metrics: {additional: ["acc\u200b"]}}}
expect:
  verdict: deny
  field: spec.metrics.additional[0]
  message: "no trial would report this metric"
---
name: metric names may hold slashes and spaces
base: job
patch: {spec: {objectives: [{metric: eval/loss}], metrics: {additional: [top 5 accuracy, f]}}}
expect: {verdict: admit}
---
name: an objective cannot be additional too
base: job
patch: {spec: {metrics: {additional: [accuracy, loss]}}}
expect:
  verdict: deny
  field: spec.metrics.additional
  message: "metric loss is an objective"
---
name: metrics come from a container of the template
base: job
patch: {spec: {metrics: {container: trainer}}}
expect:
  verdict: deny
  field: spec.metrics.container
  message: "jobTemplate has no container trainer"
---
name: metrics may come from a container that only the runtime has
base: trainjob
patch: {spec: {metrics: {container: evaluator}}}
expect: {verdict: admit}
---
name: metrics cannot come from an impossible container
base: trainjob
patch: {spec: {metrics: {container: Node}}}
expect:
  verdict: deny
  field: spec.metrics.container
  message: "no container can have this name"
---
name: managedBy is a path under a domain
base: job
patch: {spec: {managedBy: kueue}}
expect:
  verdict: deny
  field: spec.managedBy
  message: "managedBy must be a path under a domain"
---
name: another controller may manage a job
base: job
patch: {spec: {managedBy: example.com/tuner}}
expect: {verdict: admit}
---
name: a history that could not be stored is refused
base: job
patch:
  spec:
    numTrials: 1000
    parameters:
      - {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "the history of 1000 trials might not fit in one object; lower numTrials to 822"
---
name: with repeats, each record is larger
base: job
patch:
  spec:
    numTrials: 1000
    repeats: {count: 2}
    parameters:
      - {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc, searchSpace: {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "the history of 1000 trials might not fit in one object; lower numTrials to 817"
---
name: rungs count towards the history
base: job
patch:
  spec:
    pruneAlgorithm: {asha: {}}
    numTrials: 822
    parameters:
      - {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, searchSpace: &wide {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, searchSpace: *wide}
      - {name: cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc, searchSpace: *wide}
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 729"
---
name: the Pareto front counts towards the history
base: job
patch:
  spec:
    objectives: [{metric: loss}, {metric: latency}]
    numTrials: 822
    parameters:
      - {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, searchSpace: &wide {categorical: {choices: ["<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}
      - {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, searchSpace: *wide}
      - {name: cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc, searchSpace: *wide}
expect:
  verdict: deny
  field: spec.numTrials
  message: "lower numTrials to 782"
---
name: budgets in GPU hours and in trials without improvement
base: job
patch: {spec: {maxGPUHours: "0.5", maxTrialsWithoutImprovement: 2}}
expect: {verdict: admit}
---
name: no GPU hours
base: job
patch: {spec: {maxGPUHours: "0"}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "must be above 0"
---
name: GPU hours with a unit
base: job
patch: {spec: {maxGPUHours: 5h}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "\"5h\" is not a finite number"
