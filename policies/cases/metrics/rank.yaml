name: rank has no default
base: job
patch: {spec: {metrics: {container: train}}}
expect: {verdict: admit, object: {spec: {metrics: {rank: null}}}}
---
name: only the last rank counts from the end
base: job
patch: {spec: {metrics: {rank: -2}, jobTemplate: {spec: {completionMode: Indexed, completions: 3, parallelism: 3}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "should be greater than or equal to -1"
---
name: the last pod of an Indexed Job may report
base: job
patch: {spec: {metrics: {rank: -1}, jobTemplate: {spec: {completionMode: Indexed, completions: 3, parallelism: 3}}}}
expect: {verdict: admit}
---
name: the highest index of a Job may report
base: job
patch: {spec: {metrics: {rank: 2}, jobTemplate: {spec: {completionMode: Indexed, completions: 3, parallelism: 3}}}}
expect: {verdict: admit}
---
name: a rank must be below completions
base: job
patch: {spec: {metrics: {rank: 3}, jobTemplate: {spec: {completionMode: Indexed, completions: 3, parallelism: 3}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "completions is 3, so no pod has rank 3"
---
name: a Job without completions has one pod
base: job
patch: {spec: {metrics: {rank: 1}, jobTemplate: {spec: {completionMode: Indexed}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "completions is 1, so no pod has rank 1"
---
name: a Job that is not Indexed has no second rank
base: job
patch: {spec: {metrics: {rank: 1}, jobTemplate: {spec: {completions: 3, parallelism: 3}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "only the pods of an Indexed Job have ranks"
---
name: a Job that is not Indexed has no last rank
base: job
patch: {spec: {metrics: {rank: -1}, jobTemplate: {spec: {completionMode: NonIndexed}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "only the pods of an Indexed Job have ranks"
---
name: any Job has rank 0
base: job
patch: {spec: {metrics: {rank: 0}}}
expect: {verdict: admit}
---
name: the highest node of a TrainJob may report
base: trainjob
patch: {spec: {metrics: {rank: 3}, trainJobTemplate: {spec: {trainer: {numNodes: 4}}}}}
expect: {verdict: admit}
---
name: the last node of a TrainJob may report
base: trainjob
patch: {spec: {metrics: {rank: -1}, trainJobTemplate: {spec: {trainer: {numNodes: 1}}}}}
expect: {verdict: admit}
---
name: a rank must be below numNodes
base: trainjob
patch: {spec: {metrics: {rank: 4}, trainJobTemplate: {spec: {trainer: {numNodes: 4}}}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "numNodes is 4, so no pod has rank 4"
---
name: a runtime may have any number of nodes
base: trainjob
patch: {spec: {metrics: {rank: 63}}}
expect: {verdict: admit}
---
name: a workloadTemplate has a reporter in place of a rank
base: jobset
patch: {spec: {metrics: {rank: 1}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "pick the pod with workloadTemplate.reporter"
---
name: a workloadTemplate has no last rank
base: pytorchjob
patch: {spec: {metrics: {rank: -1}}}
expect:
  verdict: deny
  field: spec.metrics.rank
  message: "pick the pod with workloadTemplate.reporter"
---
name: a workloadTemplate may spell out rank 0
base: jobset
patch: {spec: {metrics: {rank: 0}}}
expect: {verdict: admit}
