name: a uniform resource is not drawn, so it may span decades
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs, reductionFactor: 40}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "1000"}}}
    numTrials: 41
expect: {verdict: admit}
---
name: another uniform range still should not
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {uniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3"}}}
expect:
  verdict: warn
  field: spec.parameters[lr].searchSpace.uniform
  message: "use logUniform"
