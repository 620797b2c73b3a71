name: a user who may create Jobs and read logs may search with Jobs
base: job
user: {name: dana, may: [create jobs.batch, get pods/log]}
expect: {verdict: admit}
---
name: a user who may create TrainJobs and read logs may search with TrainJobs
base: trainjob
user: {name: dana, may: [create trainjobs.trainer.kubeflow.org, get pods/log]}
expect: {verdict: admit}
---
name: the right to create TrainJobs does not cover Jobs
base: job
user: {name: dana, may: [create trainjobs.trainer.kubeflow.org, get pods/log]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch in namespace"
---
name: the right to create Jobs does not cover TrainJobs
base: trainjob
user: {name: dana, may: [create jobs.batch, get pods/log]}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "ask for create on trainjobs.trainer.kubeflow.org"
---
name: the right to get pods does not cover their logs
base: job
user: {name: dana, may: [create jobs.batch, get pods]}
expect:
  verdict: deny
  field: spec.objectives
  message: "ask for get on pods/log"
---
name: a search with TrainJobs reads logs too
base: trainjob
user: {name: dana, may: [create trainjobs.trainer.kubeflow.org]}
expect:
  verdict: deny
  field: spec.objectives
  message: "ask for get on pods/log"
---
name: a job that starts suspended needs the rights too
base: job
user: {name: dana, may: [get pods/log]}
patch: {spec: {suspend: true}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
