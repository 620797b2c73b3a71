# Containers, their ports and their mounts.
name: a sidecar may have probes
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: proxy, image: proxy, restartPolicy: Always, startupProbe: {exec: {command: ["true"]}, periodSeconds: 1}}]
expect: {verdict: admit}
---
name: an init container may not
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: proxy, image: proxy, startupProbe: {exec: {command: ["true"]}}}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.initContainers[proxy]
  message: "has no probes"
---
name: a name with an underscore
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/name, value: my_train}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[my_train].name
  message: "lowercase letters"
---
name: an init container with a container's name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: train, image: busybox}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.initContainers[train].name
  message: "same name"
---
name: a container without an image
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers, value: [{name: train}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].image
  message: "name an image"
---
name: a pull policy in lowercase
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/imagePullPolicy, value: always}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].imagePullPolicy
  message: "IfNotPresent"
---
name: an unknown message policy
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/terminationMessagePolicy, value: Logs}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].terminationMessagePolicy
  message: "FallbackToLogsOnError"
---
name: a container that always restarts
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/restartPolicy, value: Always}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].restartPolicy
  message: "sidecar"
---
name: a probe without a handler
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {periodSeconds: 5}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].livenessProbe
  message: "exactly one of exec"
---
name: a probe with a negative period
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/readinessProbe, value: {exec: {command: ["true"]}, periodSeconds: -1}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].readinessProbe
  message: "cannot be negative"
---
name: port 0
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 0}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].ports
  message: "1 to 65535"
---
name: a protocol in lowercase
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, protocol: tcp}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].ports
  message: "TCP, UDP or SCTP"
---
name: a long port name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, name: tensorboard-http}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].ports
  message: "cannot name a port"
---
name: a port name used twice
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/ports
    value: [{containerPort: 80, name: web}, {containerPort: 81, name: web}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].ports
  message: "each name once"
---
name: a mount of no volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts, value: [{name: data, mountPath: /data}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].volumeMounts
  message: 'no volume "data"'
---
name: a device of no volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/volumeDevices, value: [{name: data, devicePath: /dev/data}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].volumeDevices
  message: 'no volume "data"'
---
name: a liveness probe that must succeed twice
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe
    value: {exec: {command: ["true"]}, successThreshold: 2}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].livenessProbe.successThreshold
  message: "only a readinessProbe"
---
name: a claim that the pod lacks
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {claims: [{name: gpu}]}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.claims
  message: "resourceClaims"
---
name: a claim that the pod has
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/resourceClaims, value: [{name: gpu, resourceClaimTemplateName: one-gpu}]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {claims: [{name: gpu}]}}
expect: {verdict: admit}
---
name: ordinary ports
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/hostNetwork, value: true}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/ports
    value: [{containerPort: 6006, hostPort: 6006, name: board}, {containerPort: 53, protocol: UDP}]
expect: {verdict: admit}
---
name: another host port on the host's network
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/hostNetwork, value: true}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, hostPort: 8080}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].ports
  message: "hostPort must equal"
---
name: an ordinary mount
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a..b/c, readOnly: true, mountPropagation: HostToContainer}]
expect: {verdict: admit}
---
name: a subPath that leaves its volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a/../../b}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].volumeMounts[data]
  message: "relative path"
---
name: subPath with subPathExpr
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a, subPathExpr: b}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].volumeMounts[data]
  message: "only one of"
---
name: Bidirectional without privilege
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, mountPropagation: Bidirectional}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].volumeMounts[data].mountPropagation
  message: "privileged"
---
name: a patch may mount the runtime's volume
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
                  template: {spec: {template: {spec: {containers: [{name: node, volumeMounts: [{name: data, mountPath: /data}]}]}}}}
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
expect:
  verdict: deny
  message: "a path of its own"
---
name: a privileged container that cannot escalate
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/securityContext
    value: {privileged: true, allowPrivilegeEscalation: false}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].securityContext
  message: "do not combine"
---
name: a probe port in quotes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {httpGet: {port: "8080"}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].livenessProbe
  message: "without quotes"
---
name: a probe of a named port
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {httpGet: {port: web}}}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/securityContext
    value: {runAsUser: 1000, allowPrivilegeEscalation: false}
expect: {verdict: admit}
---
name: huge pages alone
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {hugepages-2Mi: 4Mi}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources
  message: "need cpu or memory"
---
name: part of a huge page
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[train].resources.limits[hugepages-2Mi]
  message: "whole number of pages"
