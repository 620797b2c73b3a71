name: an image under a registry
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "registry.example.com/team/bert:2"}
expect: {verdict: admit}
---
name: an image under a path
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "example.org/ml/bert"}
expect: {verdict: admit}
---
name: a repository itself
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "example.net/bert"}
expect: {verdict: admit}
---
name: a tag of a repository
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "python:3.13"}
expect: {verdict: admit}
---
name: a digest of a repository
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "example.net/bert@sha256:0000000000000000000000000000000000000000000000000000000000000000"}
expect: {verdict: admit}
---
name: a longer host is not allowed
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "registry.example.com.evil.test/bert"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: does not allow the image registry.example.com.evil.test/bert
---
name: another port is not allowed
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "registry.example.com:5000/bert"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "does not allow the image registry.example.com:5000/bert"
---
name: a longer repository is not allowed
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "example.net/bertha:1"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "does not allow the image example.net/bertha:1"
---
name: a longer path is not allowed
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "example.org/mlops/bert"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: does not allow the image example.org/mlops/bert
---
name: an allowed registry as a path is not allowed
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "evil.test/registry.example.com/bert"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: does not allow the image evil.test/registry.example.com/bert
---
name: an init container's image
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: fetch, image: "busybox"}
            containers:
              - {name: train, image: "python"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "use one under registry.example.com or example.org/ml/"
---
name: a volume's image
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            volumes: [{name: tools, image: {reference: "busybox"}}]
            containers:
              - {name: train, image: "python"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: does not allow the image busybox
---
name: a TrainJob's image
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {image: busybox}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: does not allow the image busybox
---
name: a patched volume's image
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {volumes: [{name: tools, image: {reference: "python"}}]}}}}
                    - name: launcher
                      template: {spec: {template: {spec: {volumes: [{name: tools, image: {reference: "busybox"}}]}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: OptimizationPolicy team does not allow the image busybox
---
name: allowed images in a TrainJob and its patch
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {image: python}
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: {spec: {template: {spec: {volumes: [{name: tools, image: {reference: "python:3.13"}}]}}}}
expect: {verdict: admit}
---
name: the runtime's own image is not seen
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [registry.example.com, example.org/ml/, example.net/bert, python]}}
expect: {verdict: admit}
---
name: an image name too long to be one
base: job
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [trainer]}}
expect:
  verdict: deny
  message: does not allow the image
