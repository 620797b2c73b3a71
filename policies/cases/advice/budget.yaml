name: suspending repeats no advice
base: job
old:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 10
patch: {spec: {suspend: true}}
expect: {verdict: admit}
---
name: raising numTrials repeats no advice on what is immutable
base: job
old:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1e-5", max: "1"}}}
      - {name: z, searchSpace: {normal: {mean: "0", stdDev: "1", min: "1"}}}
      - {name: w, searchSpace: {logNormal: {mean: "1", stdDev: "1", max: "0.1"}}}
    objectives: [{metric: accuracy}]
    jobTemplate:
      spec:
        suspend: true
        template: {spec: {containers: [{name: train, image: "trainer:1", args: [$KUBEFLOW_TRAINER_OPT_lr]}]}}
patch: {spec: {numTrials: 8}}
expect: {verdict: admit}
