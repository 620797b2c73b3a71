name: a Workflow needs no ends
base: workflow
expect: {verdict: admit}
---
name: a PipelineRun needs no ends, and its script may read a variable
base: workflow
patch:
  spec:
    workloadTemplate:
      apiVersion: tekton.dev/v1
      kind: PipelineRun
      resource: pipelineruns
      spec:
        entrypoint: null
        templates: null
        pipelineSpec: {tasks: [{name: train, taskSpec: {steps: [{image: train, script: "train ${KUBEFLOW_TRAINER_OPT_lr}"}]}}]}
expect: {verdict: admit}
---
name: a pipeline has to name its reporter
base: workflow
patch: {spec: {workloadTemplate: {reporter: null}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.reporter
  message: no default for the pod that reports
---
name: a pipeline whose steps are all defined elsewhere
base: workflow
patch: {spec: {workloadTemplate: {spec: {templates: null, workflowTemplateRef: {name: train}}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: write the training step into the template
---
name: a reference in a step's script
base: workflow
patch:
  spec:
    workloadTemplate:
      spec: {templates: [{name: train, script: {image: train, source: "echo \"start\"\ntrain $(KUBEFLOW_TRAINER_OPT_lr)"}}]}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: not expanded in a script
---
name: a reference in a pipeline's parameters
base: workflow
patch: {spec: {workloadTemplate: {spec: {arguments: {parameters: [{name: size, enum: [s, m]}, {name: lr, value: $(KUBEFLOW_TRAINER_OPT_lr)}]}}}}}
expect:
  verdict: deny
  field: spec.workloadTemplate.spec
  message: not expanded in a pipeline's parameters
---
name: another kind may mean anything by script and params
base: workflow
patch:
  spec:
    workloadTemplate:
      apiVersion: example.com/v1
      success: {condition: Done}
      failure: {condition: Failed}
      spec: {script: $(KUBEFLOW_TRAINER_OPT_lr), params: [$(KUBEFLOW_TRAINER_OPT_lr)]}
expect: {verdict: admit}
