apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters:
    - {name: lr, argument: --rate, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
    - {name: amp, searchSpace: {categorical: {type: JSON, choices: ["true", "false", "None"]}}}
    - {name: bias, searchSpace: {categorical: {type: JSON, choices: ["true", "false"]}}}
  numTrials: 4
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - {name: train, image: "trainer:1", command: [python, train.py, "$(OPTJOB_ARGUMENTS)"]}
