# $(OPTJOB_ARGUMENTS), and the names that parameters have in it.
name: the arguments as an item of args
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_ARGUMENTS)"]}]
expect: {verdict: admit}
---
name: the arguments after a script with brackets and quotes
base: job
patch:
  - op: replace
    path: /spec/jobTemplate/spec/template/spec/containers/0/command
    value: [sh, -c, '[ -d "a\\" ] && exec train "$@"', train, "$(OPTJOB_ARGUMENTS)"]
  - {op: add, path: /spec/parameters/0/argument, value: model.lr=}
expect: {verdict: admit}
---
name: the arguments in a TrainJob's command
base: trainjob
patch: {spec: {trainJobTemplate: {spec: {trainer: {command: [train, "$(OPTJOB_ARGUMENTS)"]}}}}}
expect: {verdict: admit}
---
name: the arguments inside a script
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ['train "$(OPTJOB_ARGUMENTS)"']}]
expect: {verdict: deny, message: must be a whole item}
---
name: the arguments after a dollar sign
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$$$(OPTJOB_ARGUMENTS)"]}]
expect: {verdict: deny, message: must be a whole item}
---
name: the arguments in args and in a variable
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_ARGUMENTS)"]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: A, value: "$(OPTJOB_ARGUMENTS)"}]}
expect: {verdict: deny, message: must be a whole item}
---
name: the arguments beside another reference
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_TRIAL_NAME)", "$(OPTJOB_ARGUMENTS)"]}]
expect: {verdict: admit}
---
name: the arguments in a probe
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/startupProbe, value: {exec: {command: [test, "$(OPTJOB_ARGUMENTS)"]}}}
expect: {verdict: deny, message: must be a whole item}
---
name: an argument that no program gets
base: job
patch: [{op: add, path: /spec/parameters/0/argument, value: --rate}]
expect: {verdict: deny, message: no program would get an argument}
---
name: an argument of two words
base: arguments
patch: [{op: replace, path: /spec/parameters/0/argument, value: "--set lr="}]
expect: {verdict: deny, message: an argument is one word}
---
name: an argument that is another parameter's default
base: arguments
patch: [{op: replace, path: /spec/parameters/0/argument, value: --amp}]
expect: {verdict: deny, message: two parameters have the same argument}
---
name: parameters with a when may share an argument
base: arguments
patch:
  - {op: add, path: /spec/parameters/-, value: {name: a, argument: --size, searchSpace: {discrete: {values: ["1"]}}, when: {parameter: amp, values: ["true"]}}}
  - {op: add, path: /spec/parameters/-, value: {name: b, argument: --size, searchSpace: {discrete: {values: ["2"]}}, when: {parameter: amp, values: ["false"]}}}
expect: {verdict: admit}
---
name: the arguments as a shell's script
base: trainjob
patch: {spec: {trainJobTemplate: {spec: {trainer: {command: [/bin/bash, -ec], args: ["$(OPTJOB_ARGUMENTS)"]}}}}}
expect: {verdict: deny, message: the shell would not pass all arguments on}
---
name: the arguments as the name of a shell's script
base: job
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: [bash, -e, -c, 'train "$@"', "$(OPTJOB_ARGUMENTS)"]}]
expect: {verdict: deny, message: the shell would not pass all arguments on}
---
name: a shell's script that ignores the arguments
base: job
patch: [{op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: [sh, -c, train, sh, "$(OPTJOB_ARGUMENTS)"]}]
expect: {verdict: deny, message: the shell would not pass all arguments on}
---
name: a program's own -c, beside a shell that gets no arguments
base: job
patch:
  - {op: replace, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: [python, -c, "import train", "$(OPTJOB_ARGUMENTS)"]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/-, value: {name: other, image: other, command: [sh, -c, date]}}
expect: {verdict: admit}
---
name: a parameter with a when cannot share an argument with one that always exists
base: arguments
patch:
  - {op: add, path: /spec/parameters/-, value: {name: a, argument: --bias, searchSpace: {discrete: {values: ["1"]}}, when: {parameter: amp, values: ["true"]}}}
expect: {verdict: deny, message: two parameters have the same argument}
---
name: nor the other way round
base: arguments
patch:
  - {op: add, path: /spec/parameters/-, value: {name: rate, searchSpace: {discrete: {values: ["1"]}}, when: {parameter: amp, values: ["true"]}}}
expect: {verdict: deny, message: two parameters have the same argument}
