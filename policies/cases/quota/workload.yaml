name: every replica of every role counts, above 13 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 13}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 13 cpu at once, enough for 1 of"
---
name: every replica of every role counts, within 14 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 14}}}
expect: {verdict: admit}
---
name: elastic workers count at their most, above 21 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 21}}}
patch:
  spec:
    workloadTemplate: {spec: {elasticPolicy: {maxReplicas: 5}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 21 cpu at once, enough for 1 of"
---
name: elastic workers count at their most, within 22 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 22}}}
patch:
  spec:
    workloadTemplate: {spec: {elasticPolicy: {maxReplicas: 5}}}
expect: {verdict: admit}
---
name: the replicas of TFJob count, above 3 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 3}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      resource: tfjobs
      spec:
        pytorchReplicaSpecs: null
        tfReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3 cpu at once, enough for 1 of"
---
name: the replicas of TFJob count, within 4 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      resource: tfjobs
      spec:
        pytorchReplicaSpecs: null
        tfReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: the replicas of XGBoostJob count, above 3 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 3}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: XGBoostJob
      resource: xgboostjobs
      spec:
        pytorchReplicaSpecs: null
        xgbReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3 cpu at once, enough for 1 of"
---
name: the replicas of XGBoostJob count, within 4 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v1
      kind: XGBoostJob
      resource: xgboostjobs
      spec:
        pytorchReplicaSpecs: null
        xgbReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: the replicas of MPIJob count, above 3 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 3}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3 cpu at once, enough for 1 of"
---
name: the replicas of MPIJob count, within 4 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
patch:
  spec:
    workloadTemplate:
      apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
      resource: mpijobs
      spec:
        pytorchReplicaSpecs: null
        mpiReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [{name: train, image: "trainer:1", resources: {limits: {cpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: a JobSet's replicas count times their parallelism, above 11 cpu
base: jobset
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 11}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 11 cpu at once, enough for 1 of"
---
name: a JobSet's replicas count times their parallelism, within 12 cpu
base: jobset
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 12}}}
expect: {verdict: admit}
---
name: Ray's head counts, and maxReplicas times numOfHosts, above 17 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 17}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 17 cpu at once, enough for 1 of"
---
name: Ray's head counts, and maxReplicas times numOfHosts, within 18 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 18}}}
expect: {verdict: admit}
---
name: Ray's submitter and autoscaler count, above 21 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 21}}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/submitterPodTemplate
    value: {spec: {containers: [{name: submit, image: "ray:2", resources: {limits: {cpu: 1}}}]}}
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/autoscalerOptions
    value: {resources: {limits: {cpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 21 cpu at once, enough for 1 of"
---
name: Ray's submitter and autoscaler count, within 22 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 22}}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/submitterPodTemplate
    value: {spec: {containers: [{name: submit, image: "ray:2", resources: {limits: {cpu: 1}}}]}}
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/autoscalerOptions
    value: {resources: {limits: {cpu: 1}}}
expect: {verdict: admit}
---
name: without maxReplicas or autoscaling, replicas count, above 5 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 5}}}
patch:
  - {op: remove, path: /spec/workloadTemplate/spec/rayClusterSpec/workerGroupSpecs/0/maxReplicas}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 5 cpu at once, enough for 1 of"
---
name: without maxReplicas or autoscaling, replicas count, within 6 cpu
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 6}}}
patch:
  - {op: remove, path: /spec/workloadTemplate/spec/rayClusterSpec/workerGroupSpecs/0/maxReplicas}
expect: {verdict: admit}
---
name: autoscaling without maxReplicas has no bound
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 1000}}}
patch:
  - {op: remove, path: /spec/workloadTemplate/spec/rayClusterSpec/workerGroupSpecs/0/maxReplicas}
  - op: add
    path: /spec/workloadTemplate/spec/rayClusterSpec/enableInTreeAutoscaling
    value: true
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "one trial needs more cpu"
---
name: an init container sets its own group's peak, above 19 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 19}}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/initContainers
    value: [{name: fetch, image: "trainer:1", resources: {limits: {cpu: 4}}}]
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 19 cpu at once, enough for 1 of"
---
name: an init container sets its own group's peak, within 20 cpu
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 20}}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/initContainers
    value: [{name: fetch, image: "trainer:1", resources: {limits: {cpu: 4}}}]
expect: {verdict: admit}
---
name: allowed images in every group
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer, ray]}}
expect: {verdict: admit}
---
name: a foreign image in one group
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer, ray]}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/image
    value: other
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: does not allow the image other
---
name: a foreign image in an init container of a JobSet
base: jobset
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer, ray]}}
patch:
  - op: add
    path: /spec/workloadTemplate/spec/replicatedJobs/0/template/spec/template/spec/initContainers
    value: [{name: fetch, image: other}]
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: does not allow the image other
---
name: a foreign image for Ray's autoscaler
base: rayjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer, ray]}}
patch:
  spec:
    workloadTemplate: {spec: {rayClusterSpec: {autoscalerOptions: {image: other}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: does not allow the image other
---
name: an unknown kind where resources are limited
base: otherkind
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 100}}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "cannot find the pods of this template"
---
name: an unknown kind where images are limited
base: otherkind
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer, ray]}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "cannot find the pods of this template"
---
name: an unknown kind where only trials and runtimes are limited
base: otherkind
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 4, allowedRuntimes: [{name: torch}]}}
expect: {verdict: admit}
---
name: an older job with no quantity cannot grow
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 100}}}
old:
  - op: add
    path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Master/template/spec/containers/0/resources/limits/cpu
    value: lots
patch: {spec: {numTrials: 5}}
expect:
  verdict: deny
  field: spec.workloadTemplate
  message: "cannot read what this template asks for"
---
name: an unknown kind is held to maxTrials
base: otherkind
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 3}}
expect:
  verdict: deny
  field: spec.numTrials
  message: "allows 3 trials"
---
name: the replicas of JAXJob count
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 1900m}}}
patch: {spec: {workloadTemplate: {kind: JAXJob, resource: jaxjobs, spec: {pytorchReplicaSpecs: null, jaxReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: jax, image: a, args: ["a"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: the replicas of PaddleJob count
base: pytorchjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 1900m}}}
patch: {spec: {workloadTemplate: {kind: PaddleJob, resource: paddlejobs, spec: {pytorchReplicaSpecs: null, paddleReplicaSpecs: {Worker: {replicas: 2, template: {spec: {containers: [
  {name: paddle, image: a, args: ["a"], resources: {limits: {cpu: 0.5}}}]}}}}}}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: a bare Pod counts
base: pod
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 1}}}
patch: {}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: a bare Pod with a list of resources
base: pod
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
patch:
  - {op: add, path: /spec/workloadTemplate/spec/resources, value: [cpu]}
expect: {verdict: deny, field: "spec.workloadTemplate", message: "cannot read the pod's resources"}
---
name: a bare Pod with a number for its volumes
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: 5}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: a bare Pod with a mapping for its volumes
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: {}}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: a bare Pod with a word for its limits
base: pod
patch: {spec: {workloadTemplate: {spec: {resources: {limits: none}}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: a bare Pod with a word for a volume
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: [data]}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: a bare Pod with a word for a volume's image
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: [{image: data}]}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: a bare Pod with a number for an image's reference
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: [{image: {reference: 5}}]}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: "cannot read the pod's resources"
---
name: such a Pod is left to Kubernetes where only trials are limited
base: pod
patch: {spec: {workloadTemplate: {spec: {volumes: 5}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxTrials: 9}}
expect: {verdict: admit}
---
name: a negative amount cannot make up for another
base: pytorchjob
patch: [{op: replace, path: /spec/workloadTemplate/spec/pytorchReplicaSpecs/Worker/template/spec/containers/0/resources, value: {limits: {cpu: -2}}}]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: cannot read what this template asks for
---
name: an unknown kind is not counted as a JobSet
base: otherkind
patch: {spec: {workloadTemplate: {spec: {replicatedJobs: [{name: a}]}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: cannot find the pods
---
name: nor as a RayJob
base: otherkind
patch: {spec: {workloadTemplate: {spec: {submitterPodTemplate: {spec: {containers: [{name: a}]}}}}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: cannot find the pods
