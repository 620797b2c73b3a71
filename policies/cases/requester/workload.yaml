name: a user who may create the kind may search with it
base: pytorchjob
user: {name: dana, may: [create pytorchjobs.kubeflow.org, get pods/log]}
expect: {verdict: admit}
---
name: the rights to Jobs and TrainJobs do not cover another kind
base: pytorchjob
user: {name: dana, may: [create jobs.batch, create trainjobs.trainer.kubeflow.org, get pods/log]}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "ask for create on pytorchjobs.kubeflow.org in"
---
name: the same resource in another group does not cover it
base: otherkind
user: {name: dana, may: [create simulations.example.org, get pods/log]}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "ask for create on simulations.example.com in"
---
name: a kind of the core group needs its right
base: pod
user: {name: dana, may: [create jobs.batch, get pods/log]}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "ask for create on pods in"
---
name: a kind of the core group with its right
base: pod
user: {name: dana, may: [create pods, get pods/log]}
expect: {verdict: admit}
---
name: raising numTrials needs the right to the kind
base: jobset
user: {name: dana, may: [create jobs.batch, get pods/log]}
old: {}
patch: {spec: {numTrials: 5}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "ask for create on jobsets.jobset.x-k8s.io in"
