# kube-api-linter holds the types to the Kubernetes API conventions.
version: "2"
run:
  allow-serial-runners: true
linters:
  default: none
  enable: [kubeapilinter]
  settings:
    custom:
      kubeapilinter:
        type: module
        settings:
          linters:
            enable: [maxlength, nofloats, statussubresource]
            disable:
              # Which fields are pointers is promised to Go programs.
              - optionalfields
              - requiredfields
              # It takes the first line of a rule for the whole marker.
              - duplicatemarkers
          lintersConfig:
            defaults: {preferredDefaultMarker: "kubebuilder:default"}
            # A custom resource has neither protobuf nor strategic merge.
            conditions: {useProtobuf: Ignore, usePatchStrategy: Ignore}
  exclusions:
    rules:
      # These two are as in Trainer's API.
      - {linters: [kubeapilinter], text: 'OptimizationJobSpec\.Objectives is an array of structs'}
      - {linters: [kubeapilinter], text: 'Parameter\.SearchSpace is a non-pointer struct'}
