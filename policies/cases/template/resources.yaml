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
  field: spec.jobTemplate.spec.template.spec.containers[0].resources.limits.memory
  message: should match
---
name: a bad quantity beside a limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: two}, limits: {cpu: 1}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[0].resources.requests.cpu
  message: should match
---
name: thousandths of a byte
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {memory: 512m}}}
expect:
  verdict: deny
  field: spec
  message: Mi or Gi
---
name: a memory limit without a unit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {memory: 8}}}
expect:
  verdict: deny
  field: spec
  message: Mi or Gi
---
name: a bad quantity in an init container
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: fetch, image: busybox, resources: {limits: {memory: 4GB}}}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.initContainers[0].resources.limits.memory
  message: should match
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
  field: spec.trainJobTemplate.spec.runtimePatches[0].trainingRuntimeSpec.template.spec.replicatedJobs[0].template.spec.template.spec.containers[0].resources.limits.memory
  message: should match
---
name: a bad quantity in the pod's resources
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/resources, value: {limits: {memory: 4GB}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.resources.limits.memory
  message: should match
---
name: a bad quantity in overhead
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/overhead, value: {memory: 4GB}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.overhead.memory
  message: should match
---
name: a bad sizeLimit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: v, emptyDir: {sizeLimit: 4GB}}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[0].emptyDir.sizeLimit
  message: should match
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
  field: spec.trainJobTemplate.spec.runtimePatches[0].trainingRuntimeSpec.template.spec.replicatedJobs[0].template.spec.template.spec.volumes[0].emptyDir.sizeLimit
  message: should match
---
name: a bad size in a volume's claim
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 4GB}}}}}}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[0].ephemeral.volumeClaimTemplate.spec.resources.requests.storage
  message: should match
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
  field: spec.jobTemplate.spec.template.spec.volumes[0].downwardAPI.items[0].resourceFieldRef.divisor
  message: should match
---
name: a bad divisor in a projected volume
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/volumes
    value: [{name: v, projected: {sources: [{downwardAPI: {items: [{path: m, resourceFieldRef: {containerName: train, resource: limits.memory, divisor: 1MB}}]}}]}}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[0].projected.sources[0].downwardAPI.items[0].resourceFieldRef.divisor
  message: should match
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
name: a list as a quantity
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {cpu: [1]}}}
expect:
  verdict: deny
  message: must have at most 0 items
---
name: a job with fractions can be edited
base: job
old:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}}
patch: {spec: {numTrials: 5}}
expect: {verdict: admit}
---
name: a memory limit of half a byte
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {memory: "0.5"}}}]
expect:
  verdict: deny
  message: less than a megabyte
