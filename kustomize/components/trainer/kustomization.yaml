# Makes room for optjob in an overlay that installs Kubeflow Trainer. See docs/trainer.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - feature-gate.yaml
  - webhook-guard.yaml
patches:
  # The two CRDs have one name, and only Trainer's has this annotation.
  - target:
      kind: CustomResourceDefinition
      name: optimizationjobs.trainer.kubeflow.org
      annotationSelector: controller-gen.kubebuilder.io/version
    patch: |-
      $patch: delete
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: optimizationjobs.trainer.kubeflow.org
  - path: webhook.yaml
replacements:
  # Trainer's flag overrides its config file gate by gate, but a second flag would discard the first.
  # So this extends the flag that is there, or else an empty one, whose leading comma Trainer skips.
  - source:
      kind: ConfigMap
      name: optjob-trainer-feature-gate
      fieldPath: data.gate
    targets:
      - select:
          kind: Deployment
          name: kubeflow-trainer-controller-manager
        fieldPaths:
          - spec.template.spec.containers.[name=manager].args.[=--feature-gates=]
        options:
          create: true
          delimiter: ","
          index: 1000 # past the end, which appends
