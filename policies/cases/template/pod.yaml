# The pod around the containers.
name: an ordinary GPU pod
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/serviceAccountName, value: ml.trainer}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/nodeSelector, value: {nvidia.com/gpu.product: A100}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/dnsPolicy, value: Default}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/tolerations
    value: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}, {operator: Exists}, {key: a, value: b, effect: NoExecute, tolerationSeconds: 5}]
  - op: add
    path: /spec/jobTemplate/spec/template/spec/affinity
    value: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: gpu, operator: Exists}]}]}}}
expect: {verdict: admit}
---
name: ephemeral containers
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/ephemeralContainers, value: [{name: debug, image: busybox}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.ephemeralContainers
  message: "must have at most 0"
---
name: an unknown operator
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, operator: Equals}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations[0].operator
  message: "Unsupported value"
---
name: an unknown effect
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, effect: noschedule}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations[0].effect
  message: "Unsupported value"
---
name: two volumes of one name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}, {name: data}]}
expect:
  verdict: deny
  message: "uplicate"
