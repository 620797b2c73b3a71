name: the resource may span exactly the factor
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
expect:
  verdict: admit
  object: {spec: {searchAlgorithm: {hyperband: {reductionFactor: 3}}}}
---
name: it may do so in decimals that doubles round
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {logUniform: {min: "0.1", max: "0.3"}}}
expect: {verdict: admit}
---
name: a uniform resource cannot span less
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs, reductionFactor: 4}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: "hyperband needs min > 0 for its resource, and reruns a trial with reductionFactor times as much, so max must be at least that many times min"
---
name: a logUniform resource cannot span less
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {logUniform: {min: "0.1", max: "0.2999"}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: max must be at least that many times min
---
name: the resource cannot start at 0
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "0", max: "9"}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: "hyperband needs min > 0"
---
name: a bound that is no number is left to its own rule
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: one, max: "9"}}}
expect:
  verdict: deny
  field: spec.parameters[1].searchSpace.uniform.min
  message: "is not a finite number"
---
name: the resource must be a range
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {discrete: {values: ["1", "3", "9"]}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: the resource must be a parameter with a range and no when
---
name: the resource cannot be conditional
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}, when: {parameter: opt, values: [sgd]}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: the resource must be a parameter with a range and no when
---
name: the resource must be a parameter
base: job
patch: {spec: {searchAlgorithm: {hyperband: {resourceParameter: epochs}}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: the resource must be a parameter
---
name: the resource cannot be the only parameter
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: "hyperband sets epochs itself, to rerun a point with more of it"
---
name: hyperband takes no pruner
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
    pruneAlgorithm: {asha: {}}
expect:
  verdict: deny
  field: spec.pruneAlgorithm
  message: "hyperband decides itself how far each trial runs"
---
name: hyperband takes no starting point
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
    startingPoints: [{parameters: [{name: lr, value: "0.01"}, {name: epochs, value: "1"}]}]
expect:
  verdict: deny
  field: spec.startingPoints
  message: "hyperband fills its brackets"
---
name: an empty list is no starting point
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
    startingPoints: []
expect: {verdict: admit}
---
name: no parameter depends on the resource
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "3", type: Int}}}
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}, when: {parameter: epochs, values: ["3"]}}
expect:
  verdict: deny
  field: spec.searchAlgorithm.hyperband.resourceParameter
  message: "hyperband sets epochs itself, to rerun a point with more of it"
---
name: the other parameters may be choices, and conditional
base: job
patch:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0", max: "1"}}, when: {parameter: opt, values: [sgd]}}
expect: {verdict: admit}
