# Containers, their ports and their mounts.
name: a sidecar may have probes
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: proxy, image: proxy, restartPolicy: Always, startupProbe: {exec: {command: ["true"]}, periodSeconds: 1}}]
expect: {verdict: admit}
---
name: a pull policy in lowercase
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/imagePullPolicy, value: always}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[0].imagePullPolicy
  message: "Unsupported value"
---
name: an unknown message policy
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/terminationMessagePolicy, value: Logs}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[0].terminationMessagePolicy
  message: "Unsupported value"
---
name: a protocol in lowercase
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/ports, value: [{containerPort: 80, protocol: tcp}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.containers[0].ports[0].protocol
  message: "Unsupported value"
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
name: an ordinary mount
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: data, mountPath: /data, subPath: a..b/c, readOnly: true, mountPropagation: HostToContainer}]
expect: {verdict: admit}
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
name: a probe of a named port
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/livenessProbe, value: {httpGet: {port: web}}}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/securityContext
    value: {runAsUser: 1000, allowPrivilegeEscalation: false}
expect: {verdict: admit}
