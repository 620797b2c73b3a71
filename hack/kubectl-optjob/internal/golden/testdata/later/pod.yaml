# Admission lets these through, and check refuses them.
name: a service account in capitals
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/serviceAccountName, value: Trainer}
expect: {verdict: admit}
---
name: a hostname with a dot
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/hostname, value: a.b}
expect: {verdict: admit}
---
name: a pod deadline of 0
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/activeDeadlineSeconds, value: 0}
expect: {verdict: admit}
---
name: no DNS at all
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/dnsPolicy, value: None}
expect: {verdict: admit}
---
name: an unknown preemption policy
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/preemptionPolicy, value: Always}
expect: {verdict: admit}
---
name: an unknown OS
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/os, value: {name: Linux}}
expect: {verdict: admit}
---
name: a claim without a source
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/resourceClaims, value: [{name: gpu}]}
expect: {verdict: admit}
---
name: a skew of 0
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/topologySpreadConstraints
    value: [{maxSkew: 0, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]
expect: {verdict: admit}
---
name: In without values
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/affinity
    value: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In}]}]}}}
expect: {verdict: admit}
---
name: a weight of 0
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/affinity
    value: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}
expect: {verdict: admit}
---
name: seconds without NoExecute
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, tolerationSeconds: 5}]}
expect: {verdict: admit}
---
name: a toleration without a key
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{value: a}]}
expect: {verdict: admit}
---
name: a negative group
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/securityContext, value: {fsGroup: -1}}
expect: {verdict: admit}
---
name: a host path that climbs
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, hostPath: {path: /mnt/../data}}]}
expect: {verdict: admit}
---
name: a volume with two sources
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, emptyDir: {}, hostPath: {path: /data}}]}
expect: {verdict: admit}
---
name: a secret volume without a name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, secret: {}}]}
expect: {verdict: admit}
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
expect: {verdict: admit}
---
name: a relative path on an NFS server
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: data, nfs: {server: files, path: datasets}}]}
expect: {verdict: admit}
---
name: a runtime class that the cluster lacks
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/runtimeClassName, value: nvidia}
expect: {verdict: admit}
---
name: Exists with a value
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/tolerations, value: [{key: a, operator: Exists, value: b}]}
expect: {verdict: admit}
---
name: a node selector with a space
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/nodeSelector, value: {gpu: Tesla T4}}
expect: {verdict: admit}
---
name: a volume name with an underscore
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: my_data}]}
expect: {verdict: admit}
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
expect: {verdict: admit}
