---
name: every point twice
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
expect: {verdict: admit}
---
name: one run is no repeat
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 1}}
expect:
  verdict: deny
  field: spec.repeats.count
  message: should be greater than or equal to 2
---
name: more than 20 runs
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 21}}
  - {op: replace, path: /spec/numTrials, value: 30}
expect:
  verdict: deny
  field: spec.repeats.count
  message: should be less than or equal to 20
---
name: top without a count
base: job
patch:
  - {op: add, path: /spec/repeats, value: {top: 2}}
expect:
  verdict: deny
  field: spec.repeats.count
  message: Required value
---
name: under pbt
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/searchAlgorithm, value: {pbt: {populationSize: 2}}}
expect:
  verdict: deny
  field: spec.repeats
  message: decide themselves which points run again
---
name: under hyperband
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/searchAlgorithm, value: {hyperband: {resourceParameter: epochs}}}
  - {op: add, path: /spec/parameters/-, value: {name: epochs, searchSpace: {uniform: {min: "1", max: "9", type: Int}}}}
expect:
  verdict: deny
  field: spec.repeats
  message: decide themselves which points run again
---
name: a budget that just holds one point
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 4}}
expect: {verdict: admit}
---
name: a budget that holds no point
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 5}}
expect:
  verdict: deny
  field: spec.numTrials
  message: repeats needs 5 trials
---
name: a budget that just holds the top
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2, top: 2}}
expect: {verdict: admit}
---
name: a budget that does not hold the top
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2, top: 3}}
expect:
  verdict: deny
  field: spec.numTrials
  message: repeats needs 6 trials
---
name: starting points with all their runs
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/startingPoints, value: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}]}
expect: {verdict: admit}
---
name: starting points without room for their runs
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/startingPoints, value: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}, {parameters: [{name: lr, value: "0.03"}]}]}
expect:
  verdict: deny
  field: spec.numTrials
  message: too small for the starting points and the runs
---
name: starting points before the top
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2, top: 1}}
  - {op: add, path: /spec/startingPoints, value: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}, {parameters: [{name: lr, value: "0.03"}]}]}
expect: {verdict: admit}
---
name: starting points that leave no room for the top
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2, top: 1}}
  - {op: add, path: /spec/startingPoints, value: [{parameters: [{name: lr, value: "0.01"}]}, {parameters: [{name: lr, value: "0.02"}]}, {parameters: [{name: lr, value: "0.03"}]}, {parameters: [{name: lr, value: "0.04"}]}]}
expect:
  verdict: deny
  field: spec.numTrials
  message: too small for the starting points and the runs
---
name: added to a job that has results
base: running
old: {}
patch:
  - {op: add, path: /spec/repeats, value: {count: 2, top: 1}}
expect: {verdict: admit}
---
name: added without the trials for it
base: running
old: {}
patch:
  - {op: add, path: /spec/repeats, value: {count: 20, top: 3}}
expect:
  verdict: deny
  field: spec.numTrials
  message: repeats needs 60 trials
---
name: the budget can always be lowered
base: job
old:
  - {op: add, path: /spec/repeats, value: {count: 4}}
patch:
  - {op: replace, path: /spec/numTrials, value: 2}
expect: {verdict: admit}
---
name: the number of the run as an argument
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_REPEAT)"]}
expect: {verdict: admit}
---
name: the number of the run without repeats
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_REPEAT)"]}
expect:
  verdict: deny
  field: spec
  message: "$(OPTJOB_REPEAT) is set only with repeats"
---
name: removed while the template needs it
base: job
old:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_REPEAT)"]}
patch:
  - {op: remove, path: /spec/repeats}
expect:
  verdict: deny
  field: spec
  message: "$(OPTJOB_REPEAT) is set only with repeats"
---
name: a variable of that name is the user's own without repeats
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: OPTJOB_REPEAT, value: "0"}]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_REPEAT)"]}
expect: {verdict: admit}
---
name: a variable of that name with repeats
base: job
patch:
  - {op: add, path: /spec/repeats, value: {count: 2}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: OPTJOB_REPEAT, value: "0"}]}
expect:
  verdict: deny
  field: spec
  message: the controller owns the variable OPTJOB_REPEAT
---
name: a trial's repeat cannot change
base: running
old: {}
patch:
  - {op: add, path: /status/trials/1/repeat, value: 1}
subresource: status
expect:
  verdict: deny
  field: status.trials
  message: "a trial's repeat"
---
name: the number of the run takes the last place in trainer.env
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/trainer
    value: {env: [{name: V0}, {name: V1}, {name: V2}, {name: V3}, {name: V4}, {name: V5}, {name: V6}, {name: V7}, {name: V8}, {name: V9},
      {name: V10}, {name: V11}, {name: V12}, {name: V13}, {name: V14}, {name: V15}, {name: V16}, {name: V17}, {name: V18}, {name: V19},
      {name: V20}, {name: V21}, {name: V22}, {name: V23}, {name: V24}, {name: V25}, {name: V26}, {name: V27}, {name: V28}, {name: V29},
      {name: V30}, {name: V31}, {name: V32}, {name: V33}, {name: V34}, {name: V35}, {name: V36}, {name: V37}, {name: V38}, {name: V39},
      {name: V40}, {name: V41}, {name: V42}, {name: V43}, {name: V44}, {name: V45}, {name: V46}, {name: V47}, {name: V48}, {name: V49},
      {name: V50}, {name: V51}, {name: V52}, {name: V53}, {name: V54}, {name: V55}, {name: V56}, {name: V57}, {name: V58}, {name: V59},
      {name: V60}, {name: V61}, {name: V62}, {name: V63}, {name: V64}, {name: V65}, {name: V66}, {name: V67}, {name: V68}, {name: V69},
      {name: V70}, {name: V71}, {name: V72}, {name: V73}, {name: V74}, {name: V75}, {name: V76}, {name: V77}, {name: V78}, {name: V79},
      {name: V80}, {name: V81}, {name: V82}, {name: V83}, {name: V84}, {name: V85}, {name: V86}, {name: V87}, {name: V88}, {name: V89},
      {name: V90}, {name: V91}, {name: V92}, {name: V93}, {name: V94}, {name: V95}, {name: V96}, {name: V97}, {name: V98}, {name: V99},
      {name: V100}, {name: V101}, {name: V102}, {name: V103}, {name: V104}, {name: V105}, {name: V106}, {name: V107}, {name: V108},
      {name: V109}, {name: V110}, {name: V111}, {name: V112}, {name: V113}, {name: V114}, {name: V115}, {name: V116}, {name: V117},
      {name: V118}, {name: V119}, {name: V120}, {name: V121}, {name: V122}, {name: V123}, {name: V124}]}
  - op: add
    path: /spec/repeats
    value: {count: 2}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.env
  message: "one more with pbt or repeats"
