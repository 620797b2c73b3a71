name: nothing starts a suspended Job
base: job
patch:
  spec:
    jobTemplate: {spec: {suspend: true}}
expect:
  verdict: warn
  field: spec.jobTemplate.spec
  message: kueue.x-k8s.io/queue-name
---
name: nothing starts a suspended TrainJob
base: trainjob
patch:
  spec:
    trainJobTemplate: {spec: {suspend: true}}
expect:
  verdict: warn
  field: spec.trainJobTemplate.spec
  message: use spec.suspend
---
name: the job's own queue label does not reach its trials
base: job
patch:
  metadata: {labels: {kueue.x-k8s.io/queue-name: gpus}}
  spec: {jobTemplate: {spec: {suspend: true}}}
expect:
  verdict: warn
  field: spec.jobTemplate.spec
  message: give the template the label
---
name: Kueue starts a suspended template with a queue
base: job
patch:
  spec:
    jobTemplate: {metadata: {labels: {kueue.x-k8s.io/queue-name: gpus}}, spec: {suspend: true}}
expect: {verdict: admit}
---
name: a shell variable in the wrong case
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [sh, -c, 'train --lr $KUBEFLOW_TRAINER_OPT_LR']}
expect:
  verdict: warn
  field: spec.jobTemplate
  message: "KUBEFLOW_TRAINER_OPT_LR names no parameter, so it is never set"
---
name: a braced shell variable that names no parameter
base: trainjob
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {command: [sh, -c], args: ['train --lr ${KUBEFLOW_TRAINER_OPT_rate:-0.1}']}
expect:
  verdict: warn
  field: spec.trainJobTemplate
  message: "KUBEFLOW_TRAINER_OPT_rate names no parameter, so it is never set"
---
name: an init container is searched too
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            initContainers:
              - {name: fetch, image: "trainer:1", command: [sh, -c, 'mkdir $KUBEFLOW_TRAINER_OPT_lr_dir']}
expect:
  verdict: warn
  field: spec.jobTemplate
  message: "KUBEFLOW_TRAINER_OPT_lr_dir names no parameter, so it is never set"
---
name: a Python lookup that names no parameter
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [python, -c, 'import os; print(os.environ["KUBEFLOW_TRAINER_OPT_rate"])']}
expect:
  verdict: warn
  field: spec.jobTemplate
  message: "KUBEFLOW_TRAINER_OPT_rate names no parameter, so it is never set"
---
name: shell variables that name parameters
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [sh, -c, 'train "$KUBEFLOW_TRAINER_OPT_lr" ${KUBEFLOW_TRAINER_OPT_lr}_dir']}
expect: {verdict: admit}
---
name: a name that the script puts together
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [python, -c, 'import os; print(os.environ["KUBEFLOW_TRAINER_OPT_l" + "r"])']}
expect: {verdict: admit}
---
name: an argument that no shell expands
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [python, train.py], args: [--lr=$KUBEFLOW_TRAINER_OPT_lr]}
expect:
  verdict: warn
  field: spec.jobTemplate
  message: "no shell sees --lr=$KUBEFLOW_TRAINER_OPT_lr, so the program gets that text"
---
name: an env value that no shell expands
base: trainjob
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: {env: [{name: LR, value: '${KUBEFLOW_TRAINER_OPT_lr}'}]}
expect:
  verdict: warn
  field: spec.trainJobTemplate
  message: "no shell sees ${KUBEFLOW_TRAINER_OPT_lr}, so the program gets that text"
---
name: a script that is one variable
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [sh, -c], args: [$KUBEFLOW_TRAINER_OPT_lr]}
expect: {verdict: admit}
---
name: a script that is one variable, after several flags
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", command: [bash, -euc, $KUBEFLOW_TRAINER_OPT_lr]}
expect: {verdict: admit}
---
name: a reference that Kubernetes expands
base: job
patch:
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
              - {name: train, image: "trainer:1", args: [--lr=$(KUBEFLOW_TRAINER_OPT_lr)]}
expect: {verdict: admit}
---
name: a TrainJob that leaves everything to its runtime
base: trainjob
patch:
  spec:
    trainJobTemplate:
      spec:
        trainer: null
expect: {verdict: admit}
---
name: an argument that no shell expands, beside a script
base: job
patch: [{op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/args, value: [-c, "--lr=$KUBEFLOW_TRAINER_OPT_lr"]}]
expect:
  verdict: warn
  message: no shell sees
