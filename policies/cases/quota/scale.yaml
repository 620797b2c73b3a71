name: scaling up within maxParallelTrials
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxParallelTrials: 3}}
old: {}
subresource: scale
patch: {spec: {replicas: 3}}
expect: {verdict: admit}
---
name: scaling up beyond maxParallelTrials
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxParallelTrials: 3}}
old: {}
subresource: scale
patch: {spec: {replicas: 4}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "limits parallelTrials to 3, not 4"
---
name: scaling up from zero beyond maxParallelTrials
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxParallelTrials: 1}}
old: {spec: {parallelTrials: 0}}
subresource: scale
patch: {spec: {replicas: 2}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "limits parallelTrials to 1, not 2"
---
name: scaling up under a resource limit points to the spec
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 8}}}
old: {}
subresource: scale
patch: {spec: {replicas: 3}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "edit spec.parallelTrials instead"
---
name: scaling down under a resource limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 0}, maxParallelTrials: 1}}
old: {spec: {parallelTrials: 4}}
subresource: scale
patch: {spec: {replicas: 3}}
expect: {verdict: admit}
---
name: scaling up under limits that do not depend on it
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4, allowedImagePrefixes: [trainer], allowedRuntimes: [{name: torch}]}}
old: {}
subresource: scale
patch: {spec: {replicas: 3}}
expect: {verdict: admit}
---
name: editing parallelTrials within a resource limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
old:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
patch: {spec: {parallelTrials: 3}}
expect: {verdict: admit}
---
name: editing parallelTrials beyond a resource limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
old:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
patch: {spec: {parallelTrials: 4}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "enough for 3 of these trials"
---
name: scaling up under a limit on GPU hours
base: job
old: {}
patch: {spec: {replicas: 3}}
subresource: scale
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "9"}}
expect: {verdict: admit}
