name: an appended point is checked like a first one
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.5"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: "a value of lr lies outside {\"logUniform\":{\"max\":\"0.1\", \"min\":\"1e-4\", \"type\":\"Float\"}}"
---
name: it cannot repeat a trial that has succeeded, in any spelling
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "1e-2"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: a trial at this point has succeeded or is under way
---
name: nor one that runs
base: running
old: {}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.02"}]}]}}
expect:
  verdict: deny
  field: spec.startingPoints
  message: a trial at this point has succeeded or is under way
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
  field: spec.startingPoints
  message: the same point stands twice
---
name: a job with a repeated point can be restored
base: job
patch: {spec: {suspend: true, startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}}
expect: {verdict: admit}
---
name: a marked copy with a repeated point need not be suspended
base: job
patch:
  metadata: {name: tune, annotations: {trainer.kubeflow.org/history: tune}}
  spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}
expect: {verdict: admit}
---
name: a copy under another name is a new search, which cannot repeat a point
base: job
patch:
  metadata: {name: other, annotations: {trainer.kubeflow.org/history: tune}}
  spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}
expect:
  verdict: deny
  field: spec.startingPoints
  message: the same point stands twice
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
  field: spec.startingPoints
  message: too many values to check
---
name: a suspended job cannot gain the same point twice
base: job
old: {spec: {suspend: true}}
patch: {spec: {startingPoints: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.01"}]}]}}
expect:
  verdict: deny
  message: the same point stands twice
---
name: nor can a choice be repeated that has succeeded
base: job
old:
  spec: {parameters: [{name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}]}
  status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded, parameters: [{name: opt, value: sgd}]}]}
patch: {spec: {startingPoints: [{parameters: [{name: opt, value: sgd}]}]}}
expect:
  verdict: deny
  message: has succeeded or is under way
---
name: the most values that the schema takes get the same refusal
base: job
patch:
  spec:
    numTrials: 100
    parameters: [
      {name: p0, searchSpace: &s {uniform: {min: "0", max: "1"}}}, {name: p1, searchSpace: *s}, {name: p2, searchSpace: *s}, {name: p3, searchSpace: *s},
      {name: p4, searchSpace: *s}, {name: p5, searchSpace: *s}, {name: p6, searchSpace: *s}, {name: p7, searchSpace: *s},
      {name: p8, searchSpace: *s}, {name: p9, searchSpace: *s}, {name: p10, searchSpace: *s}, {name: p11, searchSpace: *s},
      {name: p12, searchSpace: *s}, {name: p13, searchSpace: *s}, {name: p14, searchSpace: *s}, {name: p15, searchSpace: *s},
      {name: p16, searchSpace: *s}, {name: p17, searchSpace: *s}, {name: p18, searchSpace: *s}, {name: p19, searchSpace: *s},
      {name: p20, searchSpace: *s}, {name: p21, searchSpace: *s}, {name: p22, searchSpace: *s}, {name: p23, searchSpace: *s},
      {name: p24, searchSpace: *s}, {name: p25, searchSpace: *s}, {name: p26, searchSpace: *s}, {name: p27, searchSpace: *s},
      {name: p28, searchSpace: *s}, {name: p29, searchSpace: *s}, {name: p30, searchSpace: *s}, {name: p31, searchSpace: *s},
      {name: p32, searchSpace: *s}, {name: p33, searchSpace: *s}, {name: p34, searchSpace: *s}, {name: p35, searchSpace: *s},
      {name: p36, searchSpace: *s}, {name: p37, searchSpace: *s}, {name: p38, searchSpace: *s}, {name: p39, searchSpace: *s},
      {name: p40, searchSpace: *s}, {name: p41, searchSpace: *s}, {name: p42, searchSpace: *s}, {name: p43, searchSpace: *s},
      {name: p44, searchSpace: *s}, {name: p45, searchSpace: *s}, {name: p46, searchSpace: *s}, {name: p47, searchSpace: *s},
      {name: p48, searchSpace: *s}, {name: p49, searchSpace: *s}, {name: p50, searchSpace: *s}, {name: p51, searchSpace: *s},
      {name: p52, searchSpace: *s}, {name: p53, searchSpace: *s}, {name: p54, searchSpace: *s}, {name: p55, searchSpace: *s},
      {name: p56, searchSpace: *s}, {name: p57, searchSpace: *s}, {name: p58, searchSpace: *s}, {name: p59, searchSpace: *s},
      {name: p60, searchSpace: *s}, {name: p61, searchSpace: *s}, {name: p62, searchSpace: *s}, {name: p63, searchSpace: *s},
      {name: p64, searchSpace: *s}, {name: p65, searchSpace: *s}, {name: p66, searchSpace: *s}, {name: p67, searchSpace: *s},
      {name: p68, searchSpace: *s}, {name: p69, searchSpace: *s}, {name: p70, searchSpace: *s}, {name: p71, searchSpace: *s},
      {name: p72, searchSpace: *s}, {name: p73, searchSpace: *s}, {name: p74, searchSpace: *s}, {name: p75, searchSpace: *s},
      {name: p76, searchSpace: *s}, {name: p77, searchSpace: *s}, {name: p78, searchSpace: *s}, {name: p79, searchSpace: *s},
      {name: p80, searchSpace: *s}, {name: p81, searchSpace: *s}, {name: p82, searchSpace: *s}, {name: p83, searchSpace: *s},
      {name: p84, searchSpace: *s}, {name: p85, searchSpace: *s}, {name: p86, searchSpace: *s}, {name: p87, searchSpace: *s},
      {name: p88, searchSpace: *s}, {name: p89, searchSpace: *s}, {name: p90, searchSpace: *s}, {name: p91, searchSpace: *s},
      {name: p92, searchSpace: *s}, {name: p93, searchSpace: *s}, {name: p94, searchSpace: *s}, {name: p95, searchSpace: *s},
      {name: p96, searchSpace: *s}, {name: p97, searchSpace: *s}, {name: p98, searchSpace: *s}, {name: p99, searchSpace: *s}]
    startingPoints: [&point {parameters: [
      {name: p0, value: "0"}, {name: p1, value: "0"}, {name: p2, value: "0"}, {name: p3, value: "0"}, {name: p4, value: "0"},
      {name: p5, value: "0"}, {name: p6, value: "0"}, {name: p7, value: "0"}, {name: p8, value: "0"}, {name: p9, value: "0"},
      {name: p10, value: "0"}, {name: p11, value: "0"}, {name: p12, value: "0"}, {name: p13, value: "0"}, {name: p14, value: "0"},
      {name: p15, value: "0"}, {name: p16, value: "0"}, {name: p17, value: "0"}, {name: p18, value: "0"}, {name: p19, value: "0"},
      {name: p20, value: "0"}, {name: p21, value: "0"}, {name: p22, value: "0"}, {name: p23, value: "0"}, {name: p24, value: "0"},
      {name: p25, value: "0"}, {name: p26, value: "0"}, {name: p27, value: "0"}, {name: p28, value: "0"}, {name: p29, value: "0"},
      {name: p30, value: "0"}, {name: p31, value: "0"}, {name: p32, value: "0"}, {name: p33, value: "0"}, {name: p34, value: "0"},
      {name: p35, value: "0"}, {name: p36, value: "0"}, {name: p37, value: "0"}, {name: p38, value: "0"}, {name: p39, value: "0"},
      {name: p40, value: "0"}, {name: p41, value: "0"}, {name: p42, value: "0"}, {name: p43, value: "0"}, {name: p44, value: "0"},
      {name: p45, value: "0"}, {name: p46, value: "0"}, {name: p47, value: "0"}, {name: p48, value: "0"}, {name: p49, value: "0"},
      {name: p50, value: "0"}, {name: p51, value: "0"}, {name: p52, value: "0"}, {name: p53, value: "0"}, {name: p54, value: "0"},
      {name: p55, value: "0"}, {name: p56, value: "0"}, {name: p57, value: "0"}, {name: p58, value: "0"}, {name: p59, value: "0"},
      {name: p60, value: "0"}, {name: p61, value: "0"}, {name: p62, value: "0"}, {name: p63, value: "0"}, {name: p64, value: "0"},
      {name: p65, value: "0"}, {name: p66, value: "0"}, {name: p67, value: "0"}, {name: p68, value: "0"}, {name: p69, value: "0"},
      {name: p70, value: "0"}, {name: p71, value: "0"}, {name: p72, value: "0"}, {name: p73, value: "0"}, {name: p74, value: "0"},
      {name: p75, value: "0"}, {name: p76, value: "0"}, {name: p77, value: "0"}, {name: p78, value: "0"}, {name: p79, value: "0"},
      {name: p80, value: "0"}, {name: p81, value: "0"}, {name: p82, value: "0"}, {name: p83, value: "0"}, {name: p84, value: "0"},
      {name: p85, value: "0"}, {name: p86, value: "0"}, {name: p87, value: "0"}, {name: p88, value: "0"}, {name: p89, value: "0"},
      {name: p90, value: "0"}, {name: p91, value: "0"}, {name: p92, value: "0"}, {name: p93, value: "0"}, {name: p94, value: "0"},
      {name: p95, value: "0"}, {name: p96, value: "0"}, {name: p97, value: "0"}, {name: p98, value: "0"}, {name: p99, value: "0"}]},
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point,
      *point, *point, *point, *point, *point, *point, *point, *point, *point, *point, *point]
expect:
  verdict: deny
  message: too many values to check
