name: a number as the value of a variable
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: EPOCHS, value: 3}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].env[].value
  message: "write a string"
---
name: a number as an argument
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/args
    value: [--epochs, 3]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].args[]
  message: "write a string"
---
name: a string as the command
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/command
    value: python train.py
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].command
  message: "write a list"
---
name: a mapping as env
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: {EPOCHS: "3"}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].env
  message: "write a list"
---
name: a string for containers
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: pytorch
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers
  message: "write a list"
---
name: a string for a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [pytorch]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[]
  message: "write a mapping"
---
name: a number as the name of a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/name
    value: 1
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[1].name
  message: "write a string"
---
name: a string for a pod
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec
    value: pod
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec
  message: "write a mapping"
---
name: a string for a group
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master
    value: one
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master]
  message: "write a mapping"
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
  message: "write a mapping"
---
name: a mapping for replicatedJobs
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs
    value: {name: workers}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.replicatedJobs
  message: "write a list"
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
  message: "write a list"
---
name: replicas in quotes
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/replicas
    value: "1"
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].replicas
  message: "write a whole number, without"
---
name: a TTL in quotes
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/ttlSecondsAfterFinished
    value: "5"
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.replicatedJobs[workers].template.spec.ttlSecondsAfterFinished
  message: "write a whole number, without"
---
name: a fraction without quotes as a quantity
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/resources/limits/cpu
    value: 0.5
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].resources.limits.cpu
  message: "a quantity in quotes"
---
name: a boolean as an annotation
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/metadata
    value: {annotations: {sidecar.istio.io/inject: false}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.metadata.annotations.sidecar.istio.io/inject
  message: "write a string"
---
name: a string for a boolean
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/hostNetwork
    value: "true"
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.hostNetwork
  message: "write true or false"
---
name: a null for a list
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0
    value: {name: pytorch, image: "trainer:1", env: null}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].env
  message: "it is null"
---
name: a null for a container
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [null]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[]
  message: "it is null"
---
name: a number as the key of a secret
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: A, valueFrom: {secretKeyRef: {name: s, key: 1}}}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].env[].valueFrom.secretKeyRef.key
  message: "write a string"
---
name: a container without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers
    value: [{image: "trainer:1"}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[].name
  message: "is required"
---
name: one of two variables without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/env
    value: [{name: A}, {value: b}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].env[].name
  message: "is required"
---
name: a secret without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/envFrom
    value: [{secretRef: {}}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].envFrom[].secretRef.name
  message: "is required"
---
name: a port without a number
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/ports
    value: [{name: http}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.containers[pytorch].ports[].containerPort
  message: "is required"
---
name: a volume without a name
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/volumes
    value: [{emptyDir: {}}]
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs[Master].template.spec.volumes[].name
  message: "is required"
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
