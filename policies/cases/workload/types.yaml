name: a string for containers
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: pytorch
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec.containers
  message: "must be of type array"
---
name: a string for a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [pytorch]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec.containers[0]
  message: "must be of type object"
---
name: a number as the name of a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/name
    value: 1
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec.containers[0].name
  message: "must be of type string"
---
name: a string for a pod
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec
    value: pod
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec
  message: "must be of type object"
---
name: a string for a group
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master
    value: one
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master
  message: "must be of type object"
---
name: a list for the groups
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs
    value: [Master]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs
  message: "must be of type object"
---
name: a mapping for replicatedJobs
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs
    value: {name: workers}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.replicatedJobs.name
  message: "unknown field"
---
name: a string for the workers of Ray
base: rayjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/workerGroupSpecs
    value: small
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.rayClusterSpec.workerGroupSpecs
  message: "must be of type array"
---
name: replicas in quotes
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/replicas
    value: "1"
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.replicas
  message: "must be of type integer"
---
name: a TTL in quotes
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/ttlSecondsAfterFinished
    value: "5"
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.replicatedJobs[0].template.spec.ttlSecondsAfterFinished
  message: "must be of type integer"
---
name: a fraction without quotes as a quantity
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/resources/limits/cpu
    value: 0.5
expect: {verdict: admit}
---
name: a null for a list is left out, as in a Job
base: pytorchjob
patch:
  - op: replace
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0
    value: {name: pytorch, image: "trainer:1", env: null}
expect: {verdict: admit}
---
name: a null for a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [null]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec.containers[0]
  message: "must be of type object"
---
name: a container without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [{image: "trainer:1"}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.template.spec.containers[0].name
  message: "Required value"
---
name: a port without a protocol
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/ports
    value: [{containerPort: 23456, name: pytorchjob-port}]
expect: {verdict: admit}
---
name: labels named like fields, and the null that Go prints
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/metadata
    value: {creationTimestamp: null, labels: {env: prod, containers: two}}
expect: {verdict: admit}
---
name: sources, mounts, probes and tolerations of the right types
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}, {name: B, value: "3"}]
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data}]
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/readinessProbe
    value: {tcpSocket: {port: 80}}
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/volumes
    value: [{name: data, persistentVolumeClaim: {claimName: data}}]
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/tolerations
    value: [{key: nvidia.com/gpu, operator: Exists}]
expect: {verdict: admit}
---
name: the types of an unknown kind are its own
base: otherkind
patch:
  spec:
    workloadTemplate: {spec: {template: {spec: {containers: all}}}}
expect: {verdict: admit}
---
name: fields that the schema leaves out are kept
base: pytorchjob
patch:
  - {op: add, path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/volumes, value: [{name: data, nfs: {server: files, path: /data}}]}
  - {op: add, path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/future, value: {a: 1}}
expect:
  verdict: admit
  object: {spec: {workloadTemplate: {spec: {pytorchReplicaSpecs: {Master: {template: {spec: {future: {a: 1}, volumes: [{nfs: {path: /data}}]}}}}}}}}
---
name: another kind may use the names of a pod's fields
base: otherkind
patch: {spec: {workloadTemplate: {spec: {volumes: [a], resources: [b], restartPolicy: {type: Never}}}}}
expect: {verdict: admit}
