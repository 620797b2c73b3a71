# Trainer and JobSet as they ship, with the suite's images and Trainer's status server on.
resources:
  - ../trainer/overlays/manager
patches:
  - target: {kind: Deployment, name: kubeflow-trainer-controller-manager}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/image, value: "IMAGE-trainer"}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --feature-gates=TrainJobStatus=true}
  - target: {kind: Deployment, name: jobset-controller-manager}
    patch: |-
      - {op: replace, path: /spec/template/spec/containers/0/image, value: "IMAGE-jobset"}
