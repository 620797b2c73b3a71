# Quantities, wherever one can stand.
name: ordinary resources
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/resources
    value: {requests: {cpu: 500m, memory: 1181116006400m, nvidia.com/gpu: 1000m}, limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1, hugepages-2Mi: 4Mi}}
expect: {verdict: admit}
---
name: a GPU under limits alone
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourcesPerNode, value: {limits: {nvidia.com/gpu: "2.0"}, requests: {}}}
expect: {verdict: admit}
---
name: a unit that does not exist
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {memory: 4GB}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.limits[memory]
  message: '"4GB" is not a quantity'
---
name: a negative quantity
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: -1}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[cpu]
  message: "0 or more"
---
name: a bad quantity beside a limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: two}, limits: {cpu: 1}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[cpu]
  message: "not a quantity"
---
name: thousandths of a byte
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {memory: 512m}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[memory]
  message: "Mi or Gi"
---
name: a memory limit without a unit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {memory: 8}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.limits[memory]
  message: "Mi or Gi"
---
name: a GPU without its vendor
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {gpu: 1}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.limits[gpu]
  message: "nvidia.com/gpu"
---
name: half a GPU
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 500m}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.limits[nvidia.com/gpu]
  message: "whole number"
---
name: a GPU request without a limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[nvidia.com/gpu]
  message: "needs a limit that equals"
---
name: a GPU request below its limit
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/resources
    value: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[nvidia.com/gpu]
  message: "needs a limit that equals"
---
name: a request above its limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 2}, limits: {cpu: 1500m}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.requests[cpu]
  message: "above the limit of 1500m"
---
name: a trainer's request above its limit
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourcesPerNode, value: {requests: {memory: 8Gi}, limits: {memory: 4Gi}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.resourcesPerNode.requests[memory]
  message: "above the limit"
---
name: a bad quantity in an init container
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: fetch, image: busybox, resources: {limits: {memory: 4GB}}}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.initContainers[fetch].resources.limits[memory]
  message: "not a quantity"
---
name: a bad quantity in a patch
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {memory: 4GB}}}]}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.spec.template.spec.containers[node].resources.limits[memory]
  message: "not a quantity"
---
name: a bad quantity in the pod's resources
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/resources, value: {limits: {memory: 4GB}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.resources.limits[memory]
  message: "not a quantity"
---
name: a bad quantity in overhead
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/overhead, value: {memory: 4GB}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "\"memory\": \"4GB\" is not a quantity"
---
name: a bad sizeLimit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: v, emptyDir: {sizeLimit: 4GB}}]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "\"sizeLimit\": \"4GB\" is not a quantity"
---
name: a bad sizeLimit in a patch
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {spec: {template: {spec: {volumes: [{name: v, emptyDir: {sizeLimit: 4GB}}]}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "\"sizeLimit\": \"4GB\" is not a quantity"
---
name: a bad size in a volume's claim
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 4GB}}}}}}]
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "\"storage\": \"4GB\" is not a quantity"
---
name: sizes and divisors in volumes
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value:
      - {name: shm, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
      - {name: info, downwardAPI: {items: [{path: m, resourceFieldRef: {containerName: train, resource: limits.memory, divisor: 1Mi}}]}}
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 4Gi}}}}}}
expect: {verdict: admit}
---
name: a bad divisor in a volume
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value: [{name: v, downwardAPI: {items: [{path: m, resourceFieldRef: {containerName: train, resource: limits.memory, divisor: 1MB}}]}}]
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "\"divisor\": \"1MB\" is not a quantity"
---
name: a bad divisor in a projected volume
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value: [{name: v, projected: {sources: [{downwardAPI: {items: [{path: m, resourceFieldRef: {containerName: train, resource: limits.memory, divisor: 1MB}}]}}]}}]
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "\"divisor\": \"1MB\" is not a quantity"
---
name: fractions without quotes in a Job
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: fetch, image: a, resources: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}}]}
expect: {verdict: admit}
---
name: fractions without quotes in a TrainJob
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourcesPerNode, value: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}}
expect: {verdict: admit}
---
name: a fraction above its limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 1.5}, limits: {cpu: 0.5}}}
expect: {verdict: deny, field: "spec.jobTemplate.spec.template.spec.containers[train].resources.requests[cpu]", message: "above the limit of 0.5"}
---
name: half a GPU without quotes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 0.5}}}
expect: {verdict: deny, message: "whole number instead of 0.5"}
---
name: a list as a quantity
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {cpu: [1]}}}
expect: {verdict: deny, message: "is not a quantity"}
---
name: a job with fractions can be edited
base: job
old:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}}
patch: {spec: {numTrials: 5}}
expect: {verdict: admit}
