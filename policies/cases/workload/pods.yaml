name: the pods of TFJob v1 may use the variables
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      resource: tfjobs
      spec:
        pytorchReplicaSpecs: null
        tfReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(KUBEFLOW_TRAINER_OPT_lr)"]}]}}}}
expect: {verdict: admit}
---
name: the pods of TFJob v1 are checked
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      resource: tfjobs
      spec:
        pytorchReplicaSpecs: null
        tfReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(lr)"]}]}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the pods of XGBoostJob v1 may use the variables
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: XGBoostJob
      resource: xgboostjobs
      spec:
        pytorchReplicaSpecs: null
        xgbReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(KUBEFLOW_TRAINER_OPT_lr)"]}]}}}}
expect: {verdict: admit}
---
name: the pods of XGBoostJob v1 are checked
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: XGBoostJob
      resource: xgboostjobs
      spec:
        pytorchReplicaSpecs: null
        xgbReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(lr)"]}]}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the pods of MPIJob v1 may use the variables
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(KUBEFLOW_TRAINER_OPT_lr)"]}]}}}}
expect: {verdict: admit}
---
name: the pods of MPIJob v1 are checked
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(lr)"]}]}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the pods of MPIJob v2beta1 may use the variables
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(KUBEFLOW_TRAINER_OPT_lr)"]}]}}}}
expect: {verdict: admit}
---
name: the pods of MPIJob v2beta1 are checked
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {template: {spec: {containers: [{name: train, image: "trainer:1", args: ["$(lr)"]}]}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the pods of PyTorchJob are checked
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/args
    value: ["$(KUBEFLOW_TRAINER_OPT_LR)"]
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names no variable
---
name: the pods of JobSet are checked
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/template/spec/containers/0/env
    value: [{name: OPTJOB_TRIAL_NAME, value: a}]
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: the controller owns
---
name: the head of RayJob is checked
base: rayjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/headGroupSpec/template/spec/containers/0/args
    value: ["$(lr)"]
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the workers of RayJob are checked
base: rayjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/workerGroupSpecs/0/template/spec/containers/0/args
    value: ["$(lr)"]
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: the submitter of RayJob is checked
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {submitterPodTemplate: {spec: {containers: [{name: submit, args: ["$(lr)"]}]}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: a known kind without groups
base: pytorchjob
patch:
  spec:
    workloadTemplate: {spec: {pytorchReplicaSpecs: null}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: needs something to run
---
name: a pod without containers
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/template/spec/containers
    value: []
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: needs something to run
---
name: a RayJob on a cluster that exists already
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {rayClusterSpec: null, clusterSelector: {ray.io/cluster: shared}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: a trial needs something to run
---
name: negative replicas
base: pytorchjob
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/replicas
    value: -1
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.pytorchReplicaSpecs.Master.replicas
  message: "greater than or equal to 0"
---
name: a container for metrics that no pod has
base: pytorchjob
patch: {spec: {metrics: {container: train}}}
expect:
  verdict: deny
  field: spec.metrics.container
  message: "no pod of the template has a container train"
---
name: a container for metrics that a pod has
base: pytorchjob
patch: {spec: {metrics: {container: pytorch}}}
expect: {verdict: admit}
---
name: the container that KubeRay adds
base: rayjob
patch: {spec: {metrics: {container: ray-job-submitter}}}
expect: {verdict: admit}
---
name: any container of an unknown kind
base: otherkind
patch: {spec: {metrics: {container: added}}}
expect: {verdict: admit}
---
name: a short TTL in runPolicy
base: pytorchjob
patch:
  spec:
    workloadTemplate: {spec: {runPolicy: {ttlSecondsAfterFinished: 59}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.runPolicy.ttlSecondsAfterFinished
  message: "gone before its log is read"
---
name: a TTL of a minute, and cleaning up running pods
base: pytorchjob
patch:
  spec:
    workloadTemplate: {spec: {runPolicy: {ttlSecondsAfterFinished: 60, cleanPodPolicy: Running}}}
expect: {verdict: admit}
---
name: a short TTL on a JobSet
base: jobset
patch:
  spec:
    workloadTemplate: {spec: {ttlSecondsAfterFinished: 0}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: gone before its log is read
---
name: a short TTL on its Jobs
base: jobset
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/ttlSecondsAfterFinished
    value: 0
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: gone before its log is read
---
name: cleaning up all pods
base: pytorchjob
patch:
  spec:
    workloadTemplate: {spec: {runPolicy: {cleanPodPolicy: All}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: gone before its log is read
---
name: cleaning up all pods of MPIJob v1
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Launcher: {template: {spec: {containers: [{name: train, image: "trainer:1"}]}}}}
        cleanPodPolicy: All
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: gone before its log is read
---
name: MPIJob v2beta1 keeps its launcher
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Launcher: {template: {spec: {containers: [{name: train, image: "trainer:1"}]}}}}
        runPolicy: {cleanPodPolicy: All}
expect: {verdict: admit}
---
name: a RayJob that shuts down keeps its submitter
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {shutdownAfterJobFinishes: true}}
expect: {verdict: admit}
---
name: a RayJob that shuts down the head that reports
base: rayjob
patch:
  spec:
    workloadTemplate: {reporter: {matchLabels: {ray.io/node-type: head}}, spec: {shutdownAfterJobFinishes: true}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.ttlSecondsAfterFinished
  message: "gone before its log is read"
---
name: a RayJob with no submitter pod and no reporter
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {submissionMode: SidecarMode}}
expect:
  verdict: deny
  field: spec.workloadTemplate.reporter
  message: "only K8sJobMode has a submitter"
---
name: a RayJob that shuts down after a minute
base: rayjob
patch:
  spec:
    workloadTemplate: {reporter: {matchLabels: {ray.io/node-type: head}}, spec: {shutdownAfterJobFinishes: true, submissionMode: SidecarMode, ttlSecondsAfterFinished: 60}}
expect: {verdict: admit}
---
name: a RayJob that deletes itself
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {deletionStrategy: {onSuccess: {policy: DeleteSelf}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec.ttlSecondsAfterFinished
  message: "gone before its log is read"
---
name: a Katib placeholder in an unknown kind
base: otherkind
patch:
  spec:
    workloadTemplate: {spec: {stages: ["--lr=${trialParameters.lr}"]}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "Katib's ${trialParameters.lr}"
---
name: a Katib placeholder outside the pods of a known kind
base: rayjob
patch:
  spec:
    workloadTemplate: {spec: {entrypoint: "train ${trialSpec.Name}"}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "Katib's ${trialSpec.Name}"
---
name: a reference to no parameter in an unknown kind
base: otherkind
patch:
  spec:
    workloadTemplate: {spec: {stages: ["$(KUBEFLOW_TRAINER_OPT_rate)"]}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "$(KUBEFLOW_TRAINER_OPT_rate) names no variable of the trial and would stay as text"
---
name: a reference to a parameter in an unknown kind
base: otherkind
patch:
  spec:
    workloadTemplate: {spec: {stages: ["$(KUBEFLOW_TRAINER_OPT_lr)", "$$(KUBEFLOW_TRAINER_OPT_rate)"]}}
expect: {verdict: admit}
---
name: a JAXJob needs no ends and no reporter
base: pytorchjob
patch: {spec: {workloadTemplate: {kind: JAXJob, resource: jaxjobs, spec: {pytorchReplicaSpecs: null, jaxReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: jax, image: a, args: ["$(KUBEFLOW_TRAINER_OPT_lr)"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: admit}
---
name: the pods of JAXJob are checked
base: pytorchjob
patch: {spec: {workloadTemplate: {kind: JAXJob, resource: jaxjobs, spec: {pytorchReplicaSpecs: null, jaxReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: jax, image: a, args: ["$(lr)"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: deny, message: "names a parameter"}
---
name: a PaddleJob needs no ends and no reporter
base: pytorchjob
patch: {spec: {workloadTemplate: {kind: PaddleJob, resource: paddlejobs, spec: {pytorchReplicaSpecs: null, paddleReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: paddle, image: a, args: ["$(KUBEFLOW_TRAINER_OPT_lr)"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: admit}
---
name: the pods of PaddleJob are checked
base: pytorchjob
patch: {spec: {workloadTemplate: {kind: PaddleJob, resource: paddlejobs, spec: {pytorchReplicaSpecs: null, paddleReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: paddle, image: a, args: ["$(lr)"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: deny, message: "names a parameter"}
---
name: the containers of a bare Pod are checked
base: pod
patch:
  - {op: add, path: /spec/workloadTemplate/spec/containers/0/args, value: ["$(lr)"]}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: names a parameter
---
name: a JobSet may mount a volume of its claim templates
base: jobset
patch:
  - {op: add, path: /spec/workloadTemplate/spec/volumeClaimPolicies, value: [{templates: [{metadata: {name: data}}]}]}
  - {op: add, path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/template/spec/containers/0/volumeMounts, value: [{name: data, mountPath: /data}]}
expect: {verdict: admit}
---
name: a plain choice in an entrypoint
base: rayjob
patch: {spec: {parameters: [{name: opt, searchSpace: {categorical: {choices: [adam, org/model-1.5]}}}], numTrials: 2, workloadTemplate: {spec: {entrypoint: "python t.py $(KUBEFLOW_TRAINER_OPT_opt)"}}}}
expect: {verdict: admit}
---
name: a choice with shell syntax in an entrypoint
base: rayjob
patch: {spec: {parameters: [{name: opt, searchSpace: {categorical: {choices: [adam, "a; b"]}}}], numTrials: 2, workloadTemplate: {spec: {entrypoint: "python t.py $(KUBEFLOW_TRAINER_OPT_opt)"}}}}
expect: {verdict: deny, field: "spec.workloadTemplate.spec.entrypoint", message: "shells read this"}
---
name: another kind may use the known kinds' words
base: otherkind
patch:
  spec:
    parameters: [{name: x, searchSpace: {categorical: {choices: [a b, c]}}}]
    workloadTemplate:
      spec:
        runPolicy: {ttlSecondsAfterFinished: 0, cleanPodPolicy: All}
        ttlSecondsAfterFinished: 0
        shutdownAfterJobFinishes: true
        entrypoint: train $(KUBEFLOW_TRAINER_OPT_x)
expect: {verdict: admit}
---
name: a JobSet has no submitter
base: jobset
patch: {spec: {workloadTemplate: {spec: {submissionMode: HTTPMode}}}}
expect: {verdict: admit}
---
name: a reference may stand inside a command in a RayJob's entrypoint
base: rayjob
patch: {spec: {workloadTemplate: {spec: {entrypoint: "train $(echo $(KUBEFLOW_TRAINER_OPT_lr))"}}}}
expect: {verdict: admit}
---
name: MPIJob v2beta1 cleans up any other reporter
base: pytorchjob
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      reporter: {matchLabels: {role: worker}}
      spec: {runPolicy: {cleanPodPolicy: All}}
expect:
  verdict: deny
  message: use Running or None
---
name: a reference inside a command in a Ray container
base: rayjob
patch: [{op: add, path: /spec/workloadTemplate/spec/rayClusterSpec/headGroupSpec/template/spec/containers/0/args, value: ["$(expr $(KUBEFLOW_TRAINER_OPT_lr))"]}]
expect:
  verdict: deny
  message: inside another
---
name: a RayJob whose strategy deletes the head that reports
base: rayjob
patch: {spec: {workloadTemplate: {reporter: {matchLabels: {ray.io/node-type: head}}, spec: {deletionStrategy: {onSuccess: {policy: DeleteCluster}}}}}}
expect:
  verdict: deny
  message: before its log is read
