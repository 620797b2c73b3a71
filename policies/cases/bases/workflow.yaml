apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters:
    - {name: lr, searchSpace: {uniform: {min: "0", max: "1"}}}
  numTrials: 4
  workloadTemplate:
    apiVersion: argoproj.io/v1alpha1
    kind: Workflow
    resource: workflows
    reporter: {matchLabels: {step: train}}
    spec:
      entrypoint: train
      templates:
        - name: train
          metadata: {labels: {step: train}}
          container: {image: train, command: [train, "--lr=$(KUBEFLOW_TRAINER_OPT_lr)"]}
