# A team that had switched Trainer's own OptimizationJob on.
resources:
  - ../stock
patches:
  - target: {kind: Deployment, name: kubeflow-trainer-controller-manager}
    patch: |-
      - {op: test, path: /spec/template/spec/containers/0/args/2, value: --feature-gates=TrainJobStatus=true}
      - {op: replace, path: /spec/template/spec/containers/0/args/2, value: "--feature-gates=TrainJobStatus=true,OptimizationJob=true"}
