---
# A search space may grow at any time.
name: a uniform range may widen
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "8"}}}]}}
expect: {verdict: admit}
---
name: a uniform min cannot rise
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "3", max: "4"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: a uniform max cannot fall
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "3"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: a uniform type cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4", type: Int}}}]}}
expect:
  verdict: deny
  message: immutable
---
name: a uniform bound cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "low", max: "4"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: a logUniform range may widen
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: "8"}}}]}}
expect: {verdict: admit}
---
name: a logUniform min cannot rise
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "3", max: "4"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: a logUniform max cannot fall
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "3"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: a logUniform type cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4", type: Int}}}]}}
expect:
  verdict: deny
  message: immutable
---
name: a logUniform bound cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "2", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "low", max: "4"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: min may fall by whole steps
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.3", max: "1", step: "0.1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "-0.4", max: "1", step: "0.1"}}}]}}
expect: {verdict: admit}
---
name: max may rise by any amount
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.3", max: "1", step: "0.1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.3", max: "1.05", step: "0.1"}}}]}}
expect: {verdict: admit}
---
name: min cannot fall by part of a step
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.3", max: "1", step: "0.1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0.25", max: "1", step: "0.1"}}}]}}
expect:
  verdict: deny
  message: would fall between the steps
---
name: nor by more steps than can be counted
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "-1e300", max: "1", step: "0.1"}}}]}}
expect:
  verdict: deny
  message: would fall between the steps
---
name: a step cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.05"}}}]}}
expect:
  verdict: deny
  message: type and step are immutable
---
name: the bounds of normal may widen or go
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "0.5"}}}]}}
expect: {verdict: admit}
---
name: normal cannot gain a min
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "1"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: normal cannot gain a max
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", max: "4"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: the mean of normal cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "2", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: mean and stdDev are immutable
---
name: the stdDev of normal cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "2"}}}]}}
expect:
  verdict: deny
  message: mean and stdDev are immutable
---
name: the min of normal cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: low, max: "4"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: the max of normal cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1", min: "1", max: high}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: the bounds of logNormal may widen or go
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "0.5"}}}]}}
expect: {verdict: admit}
---
name: logNormal cannot gain a min
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "1"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: logNormal cannot gain a max
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", max: "4"}}}]}}
expect:
  verdict: deny
  message: can only widen
---
name: the mean of logNormal cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "2", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: mean and stdDev are immutable
---
name: the stdDev of logNormal cannot change
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "2"}}}]}}
expect:
  verdict: deny
  message: mean and stdDev are immutable
---
name: the min of logNormal cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: low, max: "4"}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: the max of logNormal cannot become a word
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "1", max: "4"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1", min: "1", max: high}}}]}}
expect:
  verdict: deny
  message: is not a finite number
---
name: choices may be appended
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a, b]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a, b, c]}}}]}}
expect: {verdict: admit}
---
name: a choice cannot be put first
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a, b]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [c, a, b]}}}]}}
expect:
  verdict: deny
  message: can only be appended
---
name: a choice cannot go
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a, b]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a]}}}]}}
expect:
  verdict: deny
  message: can only be appended
---
name: values may be appended
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4"]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4", "0.5"]}}}]}}
expect: {verdict: admit}
---
name: a value cannot go
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4"]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["4", "8"]}}}]}}
expect:
  verdict: deny
  message: can only be appended
---
name: whole numbers that a constraint reads may gain another
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4"]}}}], constraints: [{rule: "x % 2 == 0"}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4", "8"]}}}]}}
expect: {verdict: admit}
---
name: they cannot gain a fraction
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4"]}}}], constraints: [{rule: "x % 2 == 0"}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "4", "0.5"]}}}]}}
expect:
  verdict: deny
  message: reads it as an int
---
name: fractions that a constraint reads may gain another
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "0.1"]}}}], constraints: [{rule: "x < 3"}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["2", "0.1", "0.5"]}}}]}}
expect: {verdict: admit}
---
name: uniform cannot become another kind
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {uniform: {min: "1", max: "2"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: the kind of a search space is immutable
---
name: logUniform cannot become another kind
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {logUniform: {min: "1", max: "2"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: the kind of a search space is immutable
---
name: categorical cannot become another kind
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: the kind of a search space is immutable
---
name: discrete cannot become another kind
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {discrete: {values: ["1"]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: the kind of a search space is immutable
---
name: normal cannot become another kind
base: job
old:
  spec: {parameters: [{name: x, searchSpace: {normal: {mean: "1", stdDev: "1"}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}
patch: {spec: {parameters: [{name: x, searchSpace: {logNormal: {mean: "1", stdDev: "1"}}}]}}
expect:
  verdict: deny
  message: the kind of a search space is immutable
---
name: under hyperband nothing widens
base: job
old:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}
patch: [{op: replace, path: /spec/parameters/0/searchSpace/logUniform/max, value: "1"}]
expect:
  verdict: deny
  message: could not finish its brackets
---
name: its budget may still be raised
base: job
old:
  spec:
    searchAlgorithm: {hyperband: {resourceParameter: epochs}}
    parameters:
      - {name: lr, searchSpace: {logUniform: {min: "1e-4", max: "0.1"}}}
      - {name: epochs, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}
patch: {spec: {numTrials: 20}}
expect: {verdict: admit}
---
name: a parameter cannot be added
base: job
old: {}
patch: [{op: add, path: /spec/parameters/-, value: {name: x, searchSpace: {discrete: {values: ["1"]}}}}]
expect:
  verdict: deny
  message: the names and the order of parameters
---
name: a condition cannot change
base: spaces
old: {}
patch: [{op: add, path: /spec/parameters/8/when/values/-, value: adam}]
expect:
  verdict: deny
  message: when is immutable
---
name: a point may start in the new part of a range
base: running
old: {}
patch:
  - {op: replace, path: /spec/parameters/0/searchSpace/logUniform/max, value: "1"}
  - {op: add, path: /spec/startingPoints, value: [{parameters: [{name: lr, value: "0.5"}]}]}
expect: {verdict: admit}
---
name: widening needs the rights that a new job needs
base: job
old: {}
patch: [{op: replace, path: /spec/parameters/0/searchSpace/logUniform/max, value: "1"}]
user: {name: dana, may: [get pods/log]}
expect:
  verdict: deny
  message: ask for create on jobs.batch
---
name: a longer choice must leave room for the history
base: job
old: {spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a]}}}], numTrials: 1000}}
patch: {spec: {parameters: [{name: x, searchSpace: {categorical: {choices: [a, "<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<"]}}}]}}
expect:
  verdict: deny
  message: might not fit in one object
