# Admission lets these through in silence. The verdicts are those of check.
name: a grid smaller than the budget
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 10
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 6 of the 10 trials"
---
name: random search runs out too
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 7
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 6 of the 7 trials"
---
name: a grid as large as the budget
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 6
    searchAlgorithm: {grid: {}}
expect: {verdict: admit}
---
name: a grid larger than the budget
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 5
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: "the grid has 6 points and the search stops after the first 5"
---
name: random search need not try every point
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
    numTrials: 5
expect: {verdict: admit}
---
name: one continuous parameter makes the space endless
base: job
patch:
  spec:
    parameters:
      - {name: a, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: b, searchSpace: {discrete: {values: ["1", "2", "3"]}}}
      - {name: x, searchSpace: {uniform: {min: "0", max: "1"}}}
    numTrials: 100
expect: {verdict: admit}
---
name: 0.1 to 0.7 by 0.1 is 7 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0.1", max: "0.7", step: "0.1"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 7 of"
---
name: 0 to 0.3 by 0.1 is 4 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "0.3", step: "0.1"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 4 of"
---
name: 0 to 1 by 0.3 is 4 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "1", step: "0.3"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 4 of"
---
name: -1e-3 to 1e-3 by 5e-4 is 5 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "-1e-3", max: "1e-3", step: "5e-4"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 5 of"
---
name: 1000.1 to 1000.7 by 0.1 is 7 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1000.1", max: "1000.7", step: "0.1"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 7 of"
---
name: 0 to 0.6999999 by 0.1 is 7 values
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "0.6999999", step: "0.1"}}}
    numTrials: 20
expect:
  verdict: warn
  field: spec.numTrials
  message: "runs out after 7 of"
---
name: a lower bound does not show that a space runs out
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "0", max: "0.70000000000000000001", step: "0.1"}}}
    numTrials: 8
    searchAlgorithm: {grid: {}}
expect: {verdict: admit}
---
name: integer ranges count both ends
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "1", max: "4", type: Int}}}
      - {name: z, searchSpace: {uniform: {min: "0", max: "10", step: "5", type: Int}}}
      - {name: w, searchSpace: {logUniform: {min: "1", max: "4", type: Int}}}
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: "the grid has 48 points"
---
name: a tree is counted exactly
base: job
patch:
  spec:
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd, lion]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0.5", max: "0.9", step: "0.1"}}, when: {parameter: opt, values: [sgd]}}
      - {name: decay, searchSpace: {categorical: {choices: [none, cosine]}}, when: {parameter: opt, values: [sgd, adam]}}
      - {name: size, searchSpace: {categorical: {choices: [small, large]}}}
    numTrials: 30
expect:
  verdict: warn
  field: spec.numTrials
  message: runs out after 26 of the 30 trials
---
name: a tree as large as the budget
base: job
patch:
  spec:
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd, lion]}}}
      - {name: momentum, searchSpace: {uniform: {min: "0.5", max: "0.9", step: "0.1"}}, when: {parameter: opt, values: [sgd]}}
      - {name: decay, searchSpace: {categorical: {choices: [none, cosine]}}, when: {parameter: opt, values: [sgd, adam]}}
      - {name: size, searchSpace: {categorical: {choices: [small, large]}}}
    numTrials: 26
    searchAlgorithm: {grid: {}}
expect: {verdict: admit}
---
name: a deeper tree as large as the budget
base: job
patch:
  spec:
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: decay, searchSpace: {categorical: {choices: [none, cosine]}}, when: {parameter: opt, values: [sgd]}}
      - {name: floor, searchSpace: {categorical: {choices: [low, high]}}, when: {parameter: decay, values: [cosine]}}
    numTrials: 4
    searchAlgorithm: {grid: {}}
expect: {verdict: admit}
---
name: eleven factors are multiplied exactly
base: job
patch:
  spec:
    parameters:
      - {name: p0, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p1, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p2, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p3, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p4, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p5, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p6, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p7, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p8, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p9, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p10, searchSpace: {categorical: {choices: [a, b]}}}
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: the grid has 2048 points and the search stops after the first 4
---
name: so are twelve
base: job
patch:
  spec:
    parameters:
      - {name: p0, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p1, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p2, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p3, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p4, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p5, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p6, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p7, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p8, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p9, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p10, searchSpace: {categorical: {choices: [a, b]}}}
      - {name: p11, searchSpace: {categorical: {choices: [a, b]}}}
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: the grid has 4096 points
---
name: the widest ranges do not overflow the count
base: job
patch:
  spec:
    parameters:
      - {name: x, searchSpace: {uniform: {min: "-9007199254740992", max: "9007199254740992", type: Int}}}
      - {name: z, searchSpace: {uniform: {min: "-9e307", max: "9e307", step: "1e300"}}}
    searchAlgorithm: {grid: {}}
expect:
  verdict: warn
  field: spec.numTrials
  message: "the grid has 3.24259175e+24 points"
---
name: a conditional parameter counts only where it exists
base: job
patch:
  spec:
    numTrials: 9
    parameters:
      - {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}
      - {name: momentum, searchSpace: {discrete: {values: ["0.8", "0.9", "0.99"]}}, when: {parameter: opt, values: [sgd]}}
expect:
  verdict: warn
  field: spec.numTrials
  message: runs out after 4 of the 9
---
name: large annotations leave the history too little room
base: job
patch:
  metadata:
    annotations:
      a: &text "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
      a0: *text
      a1: *text
      a2: *text
      a3: *text
      a4: *text
      a5: *text
      a6: *text
      a7: *text
      a8: *text
      a9: *text
      a10: *text
      a11: *text
      a12: *text
      a13: *text
      a14: *text
      a15: *text
      a16: *text
      a17: *text
      a18: *text
      a19: *text
      a20: *text
      a21: *text
      a22: *text
      a23: *text
      a24: *text
      a25: *text
      a26: *text
      a27: *text
      a28: *text
      a29: *text
      a30: *text
      a31: *text
      a32: *text
      a33: *text
      a34: *text
      a35: *text
      a36: *text
      a37: *text
      a38: *text
      a39: *text
      a40: *text
      a41: *text
      a42: *text
      a43: *text
      a44: *text
  spec:
    numTrials: 204
    parameters:
      - {name: p00_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: &space {uniform: {min: "0", max: "1"}}}
      - {name: p01_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p02_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p03_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p04_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p05_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p06_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p07_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p08_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p09_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p10_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p11_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p12_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p13_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p14_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p15_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p16_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p17_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p18_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p19_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p20_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p21_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p22_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p23_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p24_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p25_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p26_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p27_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p28_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p29_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p30_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p31_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p32_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p33_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p34_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p35_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p36_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p37_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p38_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p39_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p40_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p41_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p42_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p43_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p44_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p45_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p46_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p47_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p48_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p49_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p50_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p51_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p52_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p53_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p54_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p55_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p56_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p57_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p58_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
      - {name: p59_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, searchSpace: *space}
expect: {verdict: warn, field: metadata.annotations, message: "may leave room for only 200 trials"}
---
name: constraints may make a large grid fit
base: job
patch: {spec: {searchAlgorithm: {grid: {}}, constraints: [{rule: "n <= 4"}], parameters: [{name: "n", searchSpace: {uniform: {min: "1", max: "9", type: Int}}}]}}
expect: {verdict: admit}
