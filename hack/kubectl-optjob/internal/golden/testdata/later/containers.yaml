# Admission lets these through, and check refuses them.
name: an init container with a container's name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: train, image: busybox}]}
expect: {verdict: admit}
---
name: a probe without a handler
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {periodSeconds: 5}}
expect: {verdict: admit}
---
name: a probe with a negative period
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/readinessProbe, value: {exec: {command: ["true"]}, periodSeconds: -1}}
expect: {verdict: admit}
---
name: port 0
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 0}]}
expect: {verdict: admit}
---
name: a long port name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, name: tensorboard-http}]}
expect: {verdict: admit}
---
name: a port name used twice
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/ports
    value: [{containerPort: 80, name: web}, {containerPort: 81, name: web}]
expect: {verdict: admit}
---
name: a device of no volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/volumeDevices, value: [{name: data, devicePath: /dev/data}]}
expect: {verdict: admit}
---
name: a liveness probe that must succeed twice
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe
    value: {exec: {command: ["true"]}, successThreshold: 2}
expect: {verdict: admit}
---
name: a claim that the pod lacks
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {claims: [{name: gpu}]}}
expect: {verdict: admit}
---
name: another host port on the host's network
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/hostNetwork, value: true}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, hostPort: 8080}]}
expect: {verdict: admit}
---
name: a subPath that leaves its volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a/../../b}]
expect: {verdict: admit}
---
name: subPath with subPathExpr
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a, subPathExpr: b}]
expect: {verdict: admit}
---
name: Bidirectional without privilege
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, mountPropagation: Bidirectional}]
expect: {verdict: admit}
---
name: a patch that mounts one path twice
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
                  template: {spec: {template: {spec: {containers: [{name: node, volumeMounts: [{name: a, mountPath: /data}, {name: b, mountPath: /data}]}]}}}}
expect: {verdict: admit}
---
name: a privileged container that cannot escalate
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/securityContext
    value: {privileged: true, allowPrivilegeEscalation: false}
expect: {verdict: admit}
---
name: a probe port in quotes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {httpGet: {port: "8080"}}}
expect: {verdict: admit}
---
name: huge pages alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {hugepages-2Mi: 4Mi}}}
expect: {verdict: admit}
---
name: part of a huge page
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}}
expect: {verdict: admit}
---
name: an init container may not
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: proxy, image: proxy, startupProbe: {exec: {command: ["true"]}}}]
expect: {verdict: admit}
---
name: a name with an underscore
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/name, value: my_train}
expect: {verdict: admit}
---
name: a container without an image
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers, value: [{name: train}]}
expect: {verdict: admit}
---
name: a mount of no volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts, value: [{name: data, mountPath: /data}]}
expect: {verdict: admit}
