# A parameter of every kind, and a starting point at which all of them exist.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: tune}
spec:
  objectives: [{metric: loss}]
  parameters:
    - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
    - {name: dropout, searchSpace: {uniform: {min: "0.1", max: "0.75", step: "0.1"}}}
    - {name: width, searchSpace: {uniform: {min: "-3", max: "64", step: "4", type: Int}}}
    - {name: layers, searchSpace: {logUniform: {min: "1", max: "12", type: Int}}}
    - {name: batch, searchSpace: {discrete: {values: ["0.3", "32", "1e3"]}}}
    - {name: bias, searchSpace: {normal: {mean: "0", stdDev: "1", max: "2"}}}
    - {name: decay, searchSpace: {logNormal: {mean: "-6.9", stdDev: "1"}}}
    - {name: opt, searchSpace: {categorical: {choices: [adam, sgd, "1", "1.0"]}}}
    - {name: momentum, searchSpace: {categorical: {choices: [plain, nesterov]}}, when: {parameter: opt, values: [sgd]}}
    - {name: beta, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: momentum, values: [nesterov], otherwise: "0"}}
  startingPoints:
    - parameters:
        - {name: lr, value: "0.01"}
        - {name: dropout, value: "0.3"}
        - {name: width, value: "13"}
        - {name: layers, value: "2"}
        - {name: batch, value: "32"}
        - {name: bias, value: "0"}
        - {name: decay, value: "0.001"}
        - {name: opt, value: sgd}
        - {name: momentum, value: nesterov}
        - {name: beta, value: "0.9"}
  numTrials: 4
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - {name: train, image: "trainer:1", command: [python, train.py]}
