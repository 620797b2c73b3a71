# Admission lets these through in silence. The verdicts are those of check.
name: the budget covers the first bracket, of 81 + 27 + 9 + 3 + 1
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "81", type: Int}}}
    numTrials: 121
expect: {verdict: admit}
---
name: the budget ends just before it does
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "81", type: Int}}}
    numTrials: 120
expect:
  verdict: warn
  field: spec.numTrials
  message: "hyperband needs 121 trials before one has had the most epochs, and numTrials is 120"
---
name: a range just short of a power has a rung less
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "80", type: Int}}}
    numTrials: 40
expect: {verdict: admit}
---
name: decimals do not cost a rung
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {logUniform: {min: "0.1", max: "0.3"}}}
    numTrials: 3
expect:
  verdict: warn
  field: spec.numTrials
  message: "needs 4 trials"
---
name: the factor sizes the rungs
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs, reductionFactor: 4}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "2", max: "32"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "needs 21 trials"
---
name: no budget would do
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs, reductionFactor: 100}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {logUniform: {min: "1e-300", max: "1e300"}}}
    numTrials: 1000
expect:
  verdict: warn
  field: spec.numTrials
  message: "hyperband needs 1010101 trials before one has had the most epochs, and numTrials is 1000"
---
name: few points make a short bracket, of 2 + 1 + 1 + 1 + 1
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "81", type: Int}}}
    numTrials: 6
expect: {verdict: admit}
---
name: which can cost a rung
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "3", max: "27", step: "2.5"}}}
    numTrials: 4
expect: {verdict: admit}
---
name: a coarse step merges rungs, here into 1, 11, 31 and 81
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "81", step: "10", type: Int}}}
    numTrials: 40
expect: {verdict: admit}
