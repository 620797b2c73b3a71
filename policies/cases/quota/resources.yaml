name: containers add up, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 6}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
              - {name: eval, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: containers add up, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 5}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
              - {name: eval, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 5 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a request counts without a limit, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {memory: 4Gi}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {memory: 2048Mi}}}
expect: {verdict: admit}
---
name: a request counts without a limit, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {memory: 3Gi}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {memory: 2048Mi}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3Gi memory at once, enough for 1 of these trials"
---
name: a limit counts above its request, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 8}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {cpu: 1}, limits: {cpu: 4}}}
expect: {verdict: admit}
---
name: a limit counts above its request, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 7}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {cpu: 1}, limits: {cpu: 4}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 7 cpu at once, enough for 1 of these trials"
---
name: init containers run one at a time, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 6}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: fetch, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3}}}
              - {name: unpack, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
expect: {verdict: admit}
---
name: init containers run one at a time, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 5}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: fetch, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3}}}
              - {name: unpack, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 5 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a sidecar runs beside the containers, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 6}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: proxy, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
expect: {verdict: admit}
---
name: a sidecar runs beside the containers, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 5}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: proxy, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 5 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: an init container runs beside the sidecars before it only, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 10}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: proxy, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
              - {name: fetch, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4}}}
              - {name: logs, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 2}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: an init container runs beside the sidecars before it only, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 9}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: proxy, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 1}}}
              - {name: fetch, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4}}}
              - {name: logs, image: "trainer:1", restartPolicy: Always, resources: {limits: {nvidia.com/gpu: 2}}}
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 9 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: the pod's own resources count, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 8}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            resources: {limits: {cpu: 4}}
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {cpu: 1}}}
expect: {verdict: admit}
---
name: the pod's own resources count, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 7}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            resources: {limits: {cpu: 4}}
            containers:
              - {name: train, image: "trainer:1", resources: {requests: {cpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 7 cpu at once, enough for 1 of these trials"
---
name: parallelism multiplies, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 6}}}
patch:
  spec:
    jobTemplate:
      spec:
        parallelism: 3
        completions: 5
        completionMode: Indexed
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: parallelism multiplies, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 5}}}
patch:
  spec:
    jobTemplate:
      spec:
        parallelism: 3
        completions: 5
        completionMode: Indexed
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 5 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: no more pods run than completions, at the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 4}}}
patch:
  spec:
    jobTemplate:
      spec:
        parallelism: 3
        completions: 2
        completionMode: Indexed
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: no more pods run than completions, above the limit
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  spec:
    jobTemplate:
      spec:
        parallelism: 3
        completions: 2
        completionMode: Indexed
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: numNodes multiplies, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 8}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
expect: {verdict: admit}
---
name: numNodes multiplies, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 7}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 7 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a patch of the node container does not add to resourcesPerNode, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 12}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 3}}}]}}}}
expect: {verdict: admit}
---
name: a patch of the node container does not add to resourcesPerNode, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 11}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 3}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 11 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a smaller patch does not lower resourcesPerNode, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 8}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: a smaller patch does not lower resourcesPerNode, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 7}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 7 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: another patched container counts on each node, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 12}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {initContainers: [{name: warm, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: another patched container counts on each node, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 11}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {initContainers: [{name: warm, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 11 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a patched launcher counts once, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 10}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: launcher
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect: {verdict: admit}
---
name: a patched launcher counts once, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 9}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 2}}}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: launcher
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 9 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: a patch counts without a trainer, at the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 4}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: null
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 2}}}]}}}}
expect: {verdict: admit}
---
name: a patch counts without a trainer, above the limit
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: null
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 2}}}]}}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 3 nvidia.com/gpu at once, enough for 1 of these trials"
---
name: one trial alone is too large
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 0}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "one trial needs more nvidia.com/gpu than the 0 that OptimizationPolicy team allows"
---
name: a limit of 0 allows a job that asks for none
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 0}}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {cpu: 64}}}
expect: {verdict: admit}
---
name: three times 100m is 300m
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 300m}}}
patch:
  spec:
    parallelTrials: 3
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {cpu: 100m}}}
expect: {verdict: admit}
---
name: the scarcest resource is named
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 3, memory: 4Gi}}}
patch:
  spec:
    parallelTrials: 4
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", resources: {limits: {cpu: 1, memory: 2Gi}}}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "allows 4Gi memory at once, enough for 2 of these trials; lower parallelTrials to 2"
---
name: what only the runtime sets is not seen
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 0}}}
expect: {verdict: admit}
---
name: nvidia.com/gpu.shared counts as a GPU
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/gpu.shared: 2}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: nvidia.com/mig-1g.10gb counts as a GPU
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/mig-1g.10gb: 2}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: google.com/tpu counts as a GPU
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {google.com/tpu: 2}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: habana.ai/gaudi counts as a GPU
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {habana.ai/gaudi: 2}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: aws.amazon.com/neuron counts as a GPU
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 3}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {aws.amazon.com/neuron: 2}}}
expect: {verdict: deny, field: "spec.parallelTrials", message: "enough for 1 of"}
---
name: an accelerator with a limit of its own counts only there
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 1, google.com/tpu: 4}}}
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {google.com/tpu: 2}}}
expect: {verdict: admit}
---
name: a limit on another resource counts no accelerator
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {google.com/tpu: 8}}}]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect: {verdict: admit}
---
name: a limit on one vendor's GPUs does not count another's
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {amd.com/gpu: 8}}}]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: a patch's init containers may be sidecars, so they add up
base: trainjob
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {spec: {initContainers: [
              {name: a, resources: {limits: {cpu: 2}}}, {name: b, resources: {limits: {cpu: 2}}}]}}}}}]}}}
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 4}}}
expect:
  verdict: deny
  message: enough for 1 of these trials
