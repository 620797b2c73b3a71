name: a native sidecar of a Job may report
base: job
patch:
  - {op: add, path: /spec/metrics, value: {container: relay}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: relay, image: "relay:1", restartPolicy: Always}]}
expect: {verdict: admit}
---
name: a native sidecar of a TrainJob's runtime may report
base: trainjob
patch: {spec: {metrics: {container: relay}}}
expect: {verdict: admit}
---
name: a native sidecar of a JobSet may report
base: jobset
patch:
  - {op: add, path: /spec/metrics, value: {container: relay}}
  - {op: add, path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/template/spec/initContainers, value: [{name: relay, image: "relay:1", restartPolicy: Always}]}
expect: {verdict: admit}
---
name: a native sidecar of a PyTorchJob may report
base: pytorchjob
patch:
  - {op: add, path: /spec/metrics, value: {container: relay}}
  - {op: add, path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/initContainers, value: [{name: relay, image: "relay:1", restartPolicy: Always}]}
expect: {verdict: admit}
---
name: a native sidecar of a RayJob may report
base: rayjob
patch:
  - {op: add, path: /spec/workloadTemplate/reporter, value: {matchLabels: {ray.io/node-type: head}}}
  - {op: add, path: /spec/metrics, value: {container: relay}}
  - {op: add, path: /spec/workloadTemplate/spec/rayClusterSpec/headGroupSpec/template/spec/initContainers, value: [{name: relay, image: "relay:1", restartPolicy: Always}]}
expect: {verdict: admit}
---
name: a name is typed as it is printed
base: job
patch:
  spec:
    objectives: [{metric: Val Loss}]
    metrics: {additional: ["valid's auc", "mAP@.5:.95", 'top "1", %']}
    pruneAlgorithm: {stepMetric: Global Step, asha: {}}
expect: {verdict: admit}
---
name: a container that is none of the init containers either
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: fetch, image: a}]}
  - {op: add, path: /spec/metrics, value: {container: other}}
expect:
  verdict: deny
  message: jobTemplate has no container other
