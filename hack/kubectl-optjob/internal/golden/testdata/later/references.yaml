# Admission lets these through, and check refuses them.
name: a reference in a label
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/metadata, value: {labels: {lr: "$(KUBEFLOW_TRAINER_OPT_lr)"}}}
expect: {verdict: admit}
