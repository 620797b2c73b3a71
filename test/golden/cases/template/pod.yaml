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
name: a service account in capitals
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/serviceAccountName, value: Trainer}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.serviceAccountName
  message: "lowercase"
---
name: a hostname with a dot
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/hostname, value: a.b}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.hostname
  message: "up to 63"
---
name: ephemeral containers
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/ephemeralContainers, value: [{name: debug, image: busybox}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.ephemeralContainers
  message: "cannot start with these"
---
name: a pod deadline of 0
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/activeDeadlineSeconds, value: 0}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.activeDeadlineSeconds
  message: "1 to 2147483647"
---
name: no DNS at all
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/dnsPolicy, value: None}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.dnsPolicy
  message: "dnsConfig.nameservers"
---
name: an unknown preemption policy
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/preemptionPolicy, value: Always}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.preemptionPolicy
  message: "PreemptLowerPriority"
---
name: an unknown OS
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/os, value: {name: Linux}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.os
  message: "linux or windows"
---
name: a claim without a source
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/resourceClaims, value: [{name: gpu}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.resourceClaims
  message: "resourceClaimTemplateName"
---
name: a skew of 0
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/topologySpreadConstraints
    value: [{maxSkew: 0, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.topologySpreadConstraints
  message: "maxSkew"
---
name: In without values
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/affinity
    value: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In}]}]}}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.affinity
  message: "In or NotIn with values"
---
name: a weight of 0
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/affinity
    value: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.affinity
  message: "1 to 100"
---
name: an unknown operator
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, operator: Equals}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations
  message: "Equal or Exists"
---
name: an unknown effect
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, effect: noschedule}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations
  message: "set effect to"
---
name: seconds without NoExecute
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, tolerationSeconds: 5}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations
  message: "needs effect NoExecute"
---
name: a toleration without a key
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{value: a}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations
  message: "give each a key"
---
name: Exists with a value
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, operator: Exists, value: b}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.tolerations
  message: "Exists takes none"
---
name: a negative group
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/securityContext, value: {fsGroup: -1}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.securityContext
  message: "0 or more"
---
name: a host path that climbs
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, hostPath: {path: /mnt/../data}}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[data].hostPath.path
  message: "without"
---
name: a node selector with a space
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/nodeSelector, value: {gpu: Tesla T4}}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.nodeSelector[gpu]
  message: "a label value"
---
name: a volume name with an underscore
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: my_data}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[my_data].name
  message: "lowercase"
---
name: a volume with two sources
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, emptyDir: {}, hostPath: {path: /data}}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[data]
  message: "one source"
---
name: a secret volume without a name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, secret: {}}]}
expect:
  verdict: deny
  field: spec.jobTemplate.spec.template.spec.volumes[data]
  message: "say what to mount"
---
name: two volumes of one name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data}, {name: data}]}
expect:
  verdict: deny
  message: "uplicate"
---
name: a patch's scheduler name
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
                  template: {spec: {template: {spec: {schedulerName: My_Scheduler}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.spec.template.spec.schedulerName
  message: "lowercase"
---
name: a patch's toleration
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
                  template: {spec: {template: {spec: {tolerations: [{key: a, operator: Exists, value: b}]}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches[example.com/team].trainingRuntimeSpec.template.spec.replicatedJobs[node].template.spec.template.spec.tolerations
  message: "Exists takes none"
