# Takes the place of trainer/third-party/jobset, which downloads JobSet's manifests.
resources:
  - ../../../jobset/default
patches:
  - target: {kind: Namespace}
    patch: "{$patch: delete, kind: Namespace, metadata: {name: any}}"
