name: numTrials above maxTrials
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 3}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "OptimizationPolicy team allows 3 trials in a job, not 4"
---
name: parallelTrials above maxParallelTrials
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxParallelTrials: 1}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "OptimizationPolicy team limits parallelTrials to 1, not 2"
---
name: a job at both limits
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4, maxParallelTrials: 2}}
expect: {verdict: admit}
---
name: every policy in the namespace applies
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 100}}
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: site}, spec: {maxTrials: 3}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "OptimizationPolicy site allows 3"
---
name: without a policy there is no limit
base: job
patch: {spec: {numTrials: 1000, parallelTrials: 1000}}
expect: {verdict: admit}
---
name: raising numTrials beyond the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4}}
old: {}
patch: {spec: {numTrials: 5}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 4 trials in a job, not 5"
---
name: raising numTrials to the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 5}}
old: {}
patch: {spec: {numTrials: 5}}
expect: {verdict: admit}
---
name: raising parallelTrials beyond the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxParallelTrials: 2}}
old: {}
patch: {spec: {parallelTrials: 3}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "limits parallelTrials to 2, not 3"
---
name: raising maxFailedTrials is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {spec: {maxFailedTrials: 1}}
patch: {spec: {maxFailedTrials: 2}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: removing maxFailedTrials is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {spec: {maxFailedTrials: 1}}
patch: {spec: {maxFailedTrials: null}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: tolerating the first ten failures is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {}
patch: {spec: {maxFailedTrials: 10}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: raising the deadline is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: 61}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: removing the deadline is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: null}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: resuming is refused for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2}}
old: {spec: {suspend: true}}
patch: {spec: {suspend: false}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 2 trials in a job"
---
name: resuming a job within quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4}}
old: {spec: {suspend: true}}
patch: {spec: {suspend: false}}
expect: {verdict: admit}
---
name: lowering numTrials passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {spec: {numTrials: 3}}
expect: {verdict: admit}
---
name: lowering parallelTrials passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {spec: {parallelTrials: 1}}
expect: {verdict: admit}
---
name: suspending passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {spec: {suspend: true}}
expect: {verdict: admit}
---
name: lowering maxFailedTrials passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {spec: {maxFailedTrials: 2}}
patch: {spec: {maxFailedTrials: 1}}
expect: {verdict: admit}
---
name: tolerating fewer than ten failures passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {spec: {maxFailedTrials: 9}}
expect: {verdict: admit}
---
name: setting a deadline passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {spec: {activeDeadlineSeconds: 60}}
expect: {verdict: admit}
---
name: lowering the deadline passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {spec: {activeDeadlineSeconds: 60}}
patch: {spec: {activeDeadlineSeconds: 59}}
expect: {verdict: admit}
---
name: changing retainTrials passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {spec: {maxFailedTrials: 20, activeDeadlineSeconds: 60}}
patch: {spec: {retainTrials: None}}
expect: {verdict: admit}
---
name: a label edit passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
patch: {metadata: {labels: {team: vision}}}
expect: {verdict: admit}
---
name: a status write passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
subresource: status
patch: {status: {observedGeneration: 1}}
expect: {verdict: admit}
---
name: scaling down passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
subresource: scale
patch: {spec: {replicas: 1}}
expect: {verdict: admit}
---
name: scaling to zero passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
subresource: scale
patch: {spec: {replicas: 0}}
expect: {verdict: admit}
---
name: deletion passes for a job over quota
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 2, allowedImagePrefixes: [example.com]}}
old: {}
operation: Delete
expect: {verdict: admit}
---
name: a policy with maxGPUHours requires it
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "100"}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "OptimizationPolicy team allows a job 100 GPU hours"
---
name: and caps it
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "100"}}
patch: {spec: {maxGPUHours: "100.5"}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "OptimizationPolicy team allows a job 100 GPU hours"
---
name: maxGPUHours at the cap
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "100"}}
patch: {spec: {maxGPUHours: "1e2"}}
expect: {verdict: admit}
---
name: maxGPUHours cannot be removed under a cap
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "100"}}
old: {spec: {maxGPUHours: "5"}}
patch: {spec: {maxGPUHours: null}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "OptimizationPolicy team allows a job 100 GPU hours"
---
name: an appended point is held to a policy that came later
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 3}}
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 3 trials"
---
name: a job over quota may stay suspended through an edit
base: job
old: {spec: {suspend: true}}
patch: {spec: {retainTrials: None}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 1}}
expect: {verdict: admit}
