name: a policy with every field
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec:
    maxTrials: 100
    maxParallelTrials: 8
    maxResources: {cpu: 500m, memory: 64Gi, hugepages-2Mi: 1Gi, nvidia.com/gpu: 0}
    allowedRuntimes: [{name: torch-distributed}]
    allowedImagePrefixes: ["localhost:5000", example.com/ml/]
expect:
  verdict: admit
  object: {spec: {allowedRuntimes: [{kind: ClusterTrainingRuntime, name: torch-distributed}]}}
---
name: a ResourceQuota's spelling would limit nothing
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {maxResources: {requests.nvidia.com/gpu: 4}}
expect:
  verdict: deny
  field: spec.maxResources
  message: "a name is spelled as in a ResourceQuota, and would limit nothing"
---
name: a GPU without its vendor would limit nothing
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {maxResources: {gpu: 4}}
expect:
  verdict: deny
  field: spec.maxResources
  message: a name is not a resource that a container can ask for
---
name: an amount in GB
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {maxResources: {memory: 64GB}}
expect:
  verdict: deny
  field: spec.maxResources
  message: "write it like 8, 500m or 64Gi"
---
name: a negative amount
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {maxResources: {memory: -1}}
expect:
  verdict: deny
  field: spec.maxResources
  message: "write it like 8, 500m or 64Gi"
---
name: a negative amount with a unit
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {maxResources: {memory: -1Gi}}
expect:
  verdict: deny
  field: spec.maxResources
  message: "write it like 8, 500m or 64Gi"
---
name: an image prefix with a wildcard
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {allowedImagePrefixes: ["example.com/*"]}
expect:
  verdict: deny
  field: spec.allowedImagePrefixes[0]
  message: "is not the start of an image name"
---
name: an image prefix with a scheme
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {allowedImagePrefixes: ["https://example.com"]}
expect:
  verdict: deny
  field: spec.allowedImagePrefixes[0]
  message: "is not the start of an image name"
---
name: an image prefix with no text
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {allowedImagePrefixes: [""]}
expect:
  verdict: deny
  field: spec.allowedImagePrefixes[0]
  message: "is not the start of an image name"
---
name: a runtime name with a wildcard
object:
  apiVersion: trainer.kubeflow.org/v1alpha1
  kind: OptimizationPolicy
  metadata: {name: team}
  spec: {allowedRuntimes: [{name: torch-*}]}
expect:
  verdict: deny
  field: spec.allowedRuntimes[0].name
  message: "no runtime can be called"
---
name: a policy of no GPU hours
object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "0"}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "must be above 0"
---
name: a policy of GPU hours that are no number
object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "many"}}
expect:
  verdict: deny
  field: spec.maxGPUHours
  message: "is not a finite number"
---
name: a policy of some GPU hours
object: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxGPUHours: "0.5"}}
expect: {verdict: admit}
