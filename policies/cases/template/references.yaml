# $(...) references and placeholders.
name: references work in command, args and env
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: [train, "$(KUBEFLOW_TRAINER_OPT_lr)"]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_TRIAL_NAME)/$(OPTJOB_TRIAL_INDEX)"]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: LR, value: "$(KUBEFLOW_TRAINER_OPT_lr)"}]}
expect: {verdict: admit}
---
name: references work in an init container
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/initContainers
    value: [{name: fetch, image: busybox, args: ["$(KUBEFLOW_TRAINER_OPT_lr)"]}]
expect: {verdict: admit}
---
name: references work in a trainer
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/args, value: ["--lr=$(KUBEFLOW_TRAINER_OPT_lr)"]}
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/env, value: [{name: RUN, value: "$(OPTJOB_TRIAL_NAME)"}]}
expect: {verdict: admit}
---
name: a reference works in subPathExpr
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: out}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: out, mountPath: /out, subPathExpr: "$(OPTJOB_TRIAL_NAME)"}]
expect: {verdict: admit}
---
name: a reference works in the subPathExpr of the trainer's patch
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {spec: {template: {spec: {containers: [{name: node, volumeMounts: [{name: out, mountPath: /out, subPathExpr: "$(OPTJOB_TRIAL_NAME)"}]}]}}}}
expect: {verdict: admit}
---
name: an escaped reference is text
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: ["$$(KUBEFLOW_TRAINER_OPT_other)", "$$(lr)", "$$$(OPTJOB_TRIAL_NAME)"]
expect: {verdict: admit}
---
name: shell syntax is left alone
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/args
    value: ["n=$(nproc) $((n + 1)) ${lr} $(echo ${KUBEFLOW_TRAINER_OPT_lr}) $(OPTJOB_DEBUG=1 env) $$"]
expect: {verdict: admit}
---
name: a reference may stand in an escaped command substitution
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$$(echo $(KUBEFLOW_TRAINER_OPT_lr))"]}
expect: {verdict: admit}
---
name: an open parenthesis does not reach into the next argument
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(", "$(KUBEFLOW_TRAINER_OPT_lr)"]}
expect: {verdict: admit}
---
name: the template's own variables may be named
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/env
    value: [{name: lr, value: "$(KUBEFLOW_TRAINER_OPT_lr)"}, {name: OPTJOB_TEAM, value: a}]
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(lr)", "$(OPTJOB_TEAM)"]}
expect: {verdict: admit}
---
name: envFrom may supply a variable with a parameter's name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/envFrom, value: [{configMapRef: {name: settings}}]}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(lr)"]}
expect: {verdict: admit}
---
name: a conditional parameter with otherwise may be named
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}}
  - op: add
    path: /spec/parameters/-
    value: {name: momentum, searchSpace: {discrete: {values: ["0.8", "0.9"]}}, when: {parameter: opt, values: [sgd], otherwise: ""}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(KUBEFLOW_TRAINER_OPT_momentum)"]}
expect: {verdict: admit}
---
name: a conditional parameter without otherwise may not be named
base: job
patch:
  - {op: add, path: /spec/parameters/-, value: {name: opt, searchSpace: {categorical: {choices: [adam, sgd]}}}}
  - op: add
    path: /spec/parameters/-
    value: {name: momentum, searchSpace: {discrete: {values: ["0.8", "0.9"]}}, when: {parameter: opt, values: [sgd]}}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(KUBEFLOW_TRAINER_OPT_momentum)"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "$(KUBEFLOW_TRAINER_OPT_momentum) is unset where its `when` does not hold"
---
name: a mistyped reference in command
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: ["$(KUBEFLOW_TRAINER_OPT_LR)"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "$(KUBEFLOW_TRAINER_OPT_LR) names no variable"
---
name: a mistyped reference in a trainer's command
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/command, value: ["$(OPTJOB_TRIAL)"]}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "$(OPTJOB_TRIAL) names no variable"
---
name: a Katib placeholder in command
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: ["${trialParameters.lr}"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "nothing replaces Katib's ${trialParameters.lr}"
---
name: a mistyped reference in args
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["--lr=$(KUBEFLOW_TRAINER_OPT_LR)"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "$(KUBEFLOW_TRAINER_OPT_LR) names no variable"
---
name: a mistyped reference in a trainer's args
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/args, value: ["--lr=$(OPTJOB_TRIAL)"]}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "$(OPTJOB_TRIAL) names no variable"
---
name: a Katib placeholder in args
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["--lr=${trialParameters.lr}"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "nothing replaces Katib's ${trialParameters.lr}"
---
name: a mistyped reference in env
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: LR, value: "$(KUBEFLOW_TRAINER_OPT_LR)"}]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "$(KUBEFLOW_TRAINER_OPT_LR) names no variable"
---
name: a mistyped reference in a trainer's env
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/env, value: [{name: LR, value: "$(OPTJOB_TRIAL)"}]}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "$(OPTJOB_TRIAL) names no variable"
---
name: a Katib placeholder in env
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: LR, value: "${trialParameters.lr}"}]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "nothing replaces Katib's ${trialParameters.lr}"
---
name: a mistyped reference in an init container
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: [{name: fetch, image: busybox, args: ["$(OPTJOB_NAME)"]}]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: "$(OPTJOB_NAME)"
---
name: a mistyped reference after an escaped dollar
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$$$(KUBEFLOW_TRAINER_OPT_x)"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: names no variable
---
name: a reference that is not closed
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(KUBEFLOW_TRAINER_OPT_lr"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: names no variable
---
name: a reference inside a command substitution
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(python scale.py --lr=$(KUBEFLOW_TRAINER_OPT_lr))"]}
expect:
  verdict: deny
  field: spec
  message: a reference is not expanded inside another $(...)
---
name: a parameter's bare name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["--lr=$(lr)"]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: write $(KUBEFLOW_TRAINER_OPT_lr)
---
name: a reference in an image
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/image, value: "trainer:$(KUBEFLOW_TRAINER_OPT_lr)"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: a reference is not expanded in image
---
name: a reference in workingDir
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/workingDir, value: "/runs/$(OPTJOB_TRIAL_NAME)"}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: a reference is not expanded in workingDir
---
name: a reference in subPath
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: out}]}
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/volumeMounts
    value: [{name: out, mountPath: /out, subPath: "$(OPTJOB_TRIAL_NAME)"}]
expect:
  verdict: deny
  field: spec.jobTemplate
  message: a reference is not expanded in subPath
---
name: a reference in a volume
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/volumes, value: [{name: out, hostPath: {path: "/runs/$(OPTJOB_TRIAL_NAME)"}}]}
expect:
  verdict: deny
  field: spec.jobTemplate
  message: a reference is not expanded in path
---
name: a reference in an initializer's env
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/initializer, value: {dataset: {env: [{name: LR, value: "$(KUBEFLOW_TRAINER_OPT_lr)"}]}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.initializer
  message: "only the trainer gets the trial's variables"
---
name: a reference in storageUri
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/initializer, value: {model: {storageUri: "hf://acme/$(KUBEFLOW_TRAINER_OPT_lr)"}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: is not expanded in storageUri
---
name: a reference in another container's patch
base: trainjob
patch:
  - op: add
    path: /spec/trainJobTemplate/spec/runtimePatches
    value:
      - manager: example.com/team
        trainingRuntimeSpec:
          template:
            spec:
              replicatedJobs:
                - name: node
                  template: {spec: {template: {spec: {containers: [{name: proxy, env: [{name: LR, value: "$(KUBEFLOW_TRAINER_OPT_lr)"}]}]}}}}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimePatches
  message: "only the trainer gets the trial's variables"
---
name: Katib's placeholder for the trial's name
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/args, value: ["${trialSpec.Name}"]}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "nothing replaces Katib's ${trialSpec.Name}"
---
name: the escape for a NUL is text
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ['a\x00b']}
expect: {verdict: admit}
---
name: a NUL in an argument
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["a\0b"]}
expect:
  verdict: deny
  field: spec
  message: NUL
---
name: the whole point can be named
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: ["$(OPTJOB_PARAMETERS)"]}]
expect: {verdict: admit}
---
name: the whole point in an initializer's env
base: trainjob
patch: {spec: {trainJobTemplate: {spec: {initializer: {model: {env: [{name: POINT, value: $(OPTJOB_PARAMETERS)}]}}}}}}
expect:
  verdict: deny
  message: only the trainer gets
