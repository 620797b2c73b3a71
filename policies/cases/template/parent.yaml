name: the parent's variable is reserved
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/env
    value: [{name: OPTJOB_PARENT_TRIAL_NAME, value: a}]
expect:
  verdict: deny
  field: spec.jobTemplate
  message: the controller owns
---
name: a reference to the parent without pbt
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: ["$(OPTJOB_PARENT_TRIAL_NAME)"]
expect:
  verdict: deny
  field: spec
  message: is set only under pbt
---
name: a reference to the parent under pbt
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: ["$(OPTJOB_PARENT_TRIAL_NAME)"]
  - op: add
    path: /spec/searchAlgorithm
    value: {pbt: {populationSize: 2}}
expect: {verdict: admit}
---
name: a reference to the parent in an unknown kind without pbt
base: otherkind
patch:
  - op: add
    path: /spec/workloadTemplate/spec/stages
    value: ["$(OPTJOB_PARENT_TRIAL_NAME)"]
expect:
  verdict: deny
  field: spec
  message: "$(OPTJOB_PARENT_TRIAL_NAME) is set only under pbt"
---
name: a reference to the parent in an unknown kind under pbt
base: otherkind
patch:
  - op: add
    path: /spec/workloadTemplate/spec/stages
    value: ["$(OPTJOB_PARENT_TRIAL_NAME)"]
  - op: add
    path: /spec/searchAlgorithm
    value: {pbt: {populationSize: 2}}
expect: {verdict: admit}
---
name: the parent's variable takes the last place in trainer.env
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
    path: /spec/searchAlgorithm
    value: {pbt: {populationSize: 2}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.trainer.env
  message: "one more with pbt or repeats"
