resources: [crds.yaml]
