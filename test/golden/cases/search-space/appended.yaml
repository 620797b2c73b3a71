name: an appended point is checked like a first one
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.5"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints[0].parameters[lr].value
  message: "0.5 is above max 0.1"
---
name: it cannot repeat a trial that has succeeded, in any spelling
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "1e-2"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints[0]
  message: "a trial at this point has succeeded or is under way"
---
name: nor one that runs
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.02"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints[0]
  message: "a trial at this point has succeeded or is under way"
---
name: it may repeat a trial that failed
base: running
old: {status: {startingPointsTaken: 0, trials: [{trainJobName: tune-0, index: 0, state: Failed, parameters: [{name: lr, value: "0.01"}]}]}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
expect: {verdict: admit}
---
name: or a starting point that was stopped
base: running
old: {status: {startingPointsTaken: 1, trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, parameters: [{name: lr, value: "0.01"}]}]}, spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}]}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}}
expect: {verdict: admit}
---
name: but not one that still waits
base: running
old: {status: {startingPointsTaken: 0, trials: [{trainJobName: tune-0, index: 0, state: Failed, parameters: [{name: lr, value: "0.01"}]}]}, spec: {startingPoints: [{parameters: [{name: lr, value: "0.03"}]}]}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.03"}]}, {parameters: [{name: lr, value: "0.03"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints[1]
  message: "the same point as startingPoints[0]"
---
name: a job with a repeated point can be restored
base: job
patch: {spec: {suspend: true, startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}}
expect: {verdict: admit}
---
name: more values than can be checked at once
base: job
patch:
  spec:
    numTrials: 100
    parameters:
      - {name: p0, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p1, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p2, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p3, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p4, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p5, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p6, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p7, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p8, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p9, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p10, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p11, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p12, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p13, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p14, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p15, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p16, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p17, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p18, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p19, searchSpace: {uniform: {min: "0", max: "1"}}}
      - {name: p20, searchSpace: {uniform: {min: "0", max: "1"}}}
    startingPoints: [&p {parameters: [{name: p0, value: "0"}]}, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p, *p]
expect:
  verdict: deny
  field: spec
  message: "too many values to check"
