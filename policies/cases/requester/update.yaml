name: raising numTrials needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {}
patch: {spec: {numTrials: 5}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: raising maxFailedTrials needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {maxFailedTrials: 1}}
patch: {spec: {maxFailedTrials: 2}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: removing maxFailedTrials needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {maxFailedTrials: 1}}
patch: {spec: {maxFailedTrials: null}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: tolerating the first ten failures needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {}
patch: {spec: {maxFailedTrials: 10}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: raising the deadline needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: 61}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: removing the deadline needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: null}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: raising numTrials needs the right to read logs
base: job
user: {name: dana, may: [create jobs.batch]}
old: {}
patch: {spec: {numTrials: 5}}
expect:
  verdict: deny
  field: spec.objectives
  message: "ask for get on pods/log"
---
name: a user with both rights may raise numTrials
base: job
user: {name: dana, may: [create jobs.batch, get pods/log]}
old: {}
patch: {spec: {numTrials: 5}}
expect: {verdict: admit}
---
name: lowering numTrials needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {numTrials: 3}}
expect: {verdict: admit}
---
name: lowering parallelTrials needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {parallelTrials: 1}}
expect: {verdict: admit}
---
name: suspending needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {suspend: true}}
expect: {verdict: admit}
---
name: lowering maxFailedTrials needs neither right
base: job
user: {name: dana, may: []}
old: {spec: {maxFailedTrials: 2}}
patch: {spec: {maxFailedTrials: 1}}
expect: {verdict: admit}
---
name: tolerating fewer than ten failures needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {maxFailedTrials: 9}}
expect: {verdict: admit}
---
name: setting a deadline needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {activeDeadlineSeconds: 60}}
expect: {verdict: admit}
---
name: lowering the deadline needs neither right
base: job
user: {name: dana, may: []}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: 59}}
expect: {verdict: admit}
---
name: changing retainTrials needs neither right
base: job
user: {name: dana, may: []}
old: {spec: {maxFailedTrials: 20, activeDeadlineSeconds: 60}}
patch: {spec: {retainTrials: None}}
expect: {verdict: admit}
---
name: a label edit needs neither right
base: job
user: {name: dana, may: []}
old: {}
patch: {metadata: {labels: {team: vision}}}
expect: {verdict: admit}
---
name: a status write needs neither right
base: job
user: {name: dana, may: []}
old: {}
subresource: status
patch: {status: {observedGeneration: 1}}
expect: {verdict: admit}
---
name: scaling down needs neither right
base: job
user: {name: dana, may: []}
old: {}
subresource: scale
patch: {spec: {replicas: 1}}
expect: {verdict: admit}
---
name: scaling to zero needs neither right
base: job
user: {name: dana, may: []}
old: {}
subresource: scale
patch: {spec: {replicas: 0}}
expect: {verdict: admit}
---
name: deletion needs neither right
base: job
user: {name: dana, may: []}
old: {}
operation: Delete
expect: {verdict: admit}
---
name: resuming spends a budget that was granted already
base: job
user: {name: dana, may: []}
old: {spec: {suspend: true}}
patch: {spec: {suspend: false}}
expect: {verdict: admit}
---
name: raising parallelTrials spends a budget that was granted already
base: job
user: {name: dana, may: []}
old: {}
patch: {spec: {parallelTrials: 4}}
expect: {verdict: admit}
---
name: appending a point needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: raising maxGPUHours needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {maxGPUHours: "9"}}
patch: {spec: {maxGPUHours: "10"}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: removing maxTrialsWithoutImprovement needs the right to create trials
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {maxTrialsWithoutImprovement: 1000}}
patch: {spec: {maxTrialsWithoutImprovement: null}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "ask for create on jobs.batch"
---
name: lowering those two needs no right
base: job
user: {name: dana, may: [get pods/log]}
old: {spec: {maxGPUHours: "10"}}
patch: {spec: {maxGPUHours: "9", maxTrialsWithoutImprovement: 2}}
expect: {verdict: admit}
