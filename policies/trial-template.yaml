# Refuses a template that Kubernetes would take without a word, and that would then spoil a search.
# What Kubernetes refuses by itself is left to it: the job then says why it cannot run.
#
# Each validation asks one question. Often a variable lists the offenders, and the message names the first.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-trial-template
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        resources: [optimizationjobs]
        operations: [CREATE, UPDATE]
        scope: Namespaced
  matchConditions:
    - name: new-search
      expression: |- # Generated from $newSearch in api/shared.yaml.
        request.operation == 'CREATE' ||
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
         'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
          dyn(object.spec)[?field] != dyn(oldObject.spec)[?field])

  variables:
    - name: field
      expression: |- # Generated from $templateField in api/shared.yaml.
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(field, field in dyn(object.spec))[0]

    - name: printed
      expression: "'%s'.format([dyn(object.spec)[variables.field]])"

    # The server limits what a policy may cost, so the first validation refuses a template beyond 256 KiB.
    - name: fits
      expression: size(variables.printed) <= 262144

    # As text, a template of any kind can be searched in one way. It reads like JSON with sorted keys:
    #   {"spec":{"containers":[{"image":"a", "name":"b"}], "hostNetwork":true}}
    # So variables.text.contains('"hostNetwork":true') finds that field in any pod, and never inside a string,
    # where quotes are escaped. $$ is an escaped $, and so starts no reference.
    - name: text
      expression: "variables.fits ? variables.printed.replace('$$', '') : ''"

    # References. Kubernetes passes an unknown $(NAME) on as text.
    # The server bills a lookup in a list by its length, unless the list is dyn.
    - name: ownVariables
      expression: >-
        dyn(variables.text.findAll(r'"name":"\w+", "value').map(entry, '$(' + entry.split('"')[3] + ')'))

    - name: trialVariables
      expression: >-
        dyn(object.spec.parameters.map(p, '$(KUBEFLOW_TRAINER_OPT_' + p.name + ')') +
          ['$(OPTJOB_TRIAL_NAME)', '$(OPTJOB_TRIAL_INDEX)', '$(OPTJOB_PARAMETERS)',
           '$(OPTJOB_PARENT_TRIAL_NAME)', '$(OPTJOB_REPEAT)', '$(OPTJOB_ARGUMENTS)'])

    - name: references
      expression: dyn(variables.text.findAll(r'\$\(\w+[)=]?'))

    # $(NAME=value command) is a shell's own syntax.
    - name: unknown
      expression: >-
        variables.references.filter(reference,
          (reference.startsWith('$(KUBEFLOW_TRAINER_OPT_') || reference.startsWith('$(OPTJOB_')) &&
          !(reference in variables.trialVariables) && !(reference in variables.ownVariables) &&
          !reference.endsWith('='))

    - name: sometimesUnset
      expression: >-
        object.spec.parameters
          .filter(p, has(p.when) && !has(p.when.otherwise))
          .filter(p, '$(KUBEFLOW_TRAINER_OPT_' + p.name + ')' in variables.references)

    - name: bareNames
      expression: >-
        object.spec.parameters.map(p, '$(' + p.name + ')')
          .filter(reference, reference in variables.references && !(reference in variables.ownVariables))

    # A reference ends at the first ), so one that stands inside another is not seen.
    - name: nested
      expression: >-
        variables.text.findAll(r'\$\(([^)"\\]|\\.)*\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_', 1)

    - name: unexpandedFields
      expression: >-
        variables.text.findAll(
          r'"(image|workingDir|mountPath|subPath|path|storageUri)":"[^"]*\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_')
          .map(entry, entry.split('"')[1])

    - name: trainJob
      expression: dyn(object.spec).?trainJobTemplate.spec.orValue({})

    # Every command and args as text, such as "args":["a", "b", but for the commands of probes and hooks.
    - name: commandLines
      expression: >-
        variables.printed.replace('"exec":{"command":', '"exec":{')
          .findAll(r'"(command|args)":\[("([^"\\]|\\.)*"(, )?)*').join()

    # The words of each shell that is given the arguments, in a Job or as a trainer.
    - name: shells
      expression: >-
        dyn(object.spec).?jobTemplate.spec.template.spec.containers.orValue([variables.trainJob.?trainer.orValue({})])
          .map(container, container.?command.orValue([]) + container.?args.orValue([]))
          .filter(words, '$(OPTJOB_ARGUMENTS)' in words && words[0].endsWith('sh'))

    # Reserved names.
    - name: reservedVariables
      expression: >-
        variables.text.findAll(
          r'"name":"(KUBEFLOW_TRAINER_OPT_\w*|OPTJOB_TRIAL_(NAME|INDEX)|OPTJOB_PARENT_TRIAL_NAME)"')
          .map(entry, entry.split('"')[3])

    - name: labels
      expression: variables.text.findAll(r'"labels":\{[^}]*').join()

    - name: reservedLabels
      expression: >-
        variables.labels.findAll(
          r'jobset\.sigs\.k8s\.io/[^"]*|batch\.kubernetes\.io/(job-name|controller-uid|job-completion-index)')

    # Other kinds. The table says where each known one keeps its pods.
    - name: kind
      expression: |- # Generated from $workloadKind in api/shared.yaml.
        object.spec.?workloadTemplate.apiVersion.orValue('').find('^.*/') +
        object.spec.?workloadTemplate.kind.orValue('')

    - name: knownKinds
      expression: |- # Generated from $knownKinds in api/shared.yaml.
        {
          'Pod': 'containers',
          'jobset.x-k8s.io/JobSet': 'replicatedJobs',
          'kubeflow.org/JAXJob': 'jaxReplicaSpecs',
          'kubeflow.org/MPIJob': 'mpiReplicaSpecs',
          'kubeflow.org/PaddleJob': 'paddleReplicaSpecs',
          'kubeflow.org/PyTorchJob': 'pytorchReplicaSpecs',
          'kubeflow.org/TFJob': 'tfReplicaSpecs',
          'kubeflow.org/XGBoostJob': 'xgbReplicaSpecs',
          'ray.io/RayJob': 'rayClusterSpec'
        }

    - name: pipelineKinds
      expression: |- # Generated from $pipelineKinds in api/shared.yaml.
        ['argoproj.io/Workflow', 'tekton.dev/PipelineRun']

    - name: workload
      expression: dyn(object.spec).?workloadTemplate.spec.orValue({})

    - name: reporter
      expression: dyn(object.spec).?workloadTemplate.reporter.matchLabels.orValue({})

    - name: entrypoint
      expression: >-
        variables.kind == 'ray.io/RayJob' ? '%s'.format([variables.workload.?entrypoint.orValue('')]) : ''

    # A RayJob's submitter outlives the cluster, but not the RayJob. Any other reporter goes with the cluster.
    - name: rayDeletesItself
      expression: variables.text.contains('"DeleteSelf"')

    - name: rayDeletesItsReporter
      expression: >-
        size(variables.reporter) > 0 &&
        (variables.workload.?shutdownAfterJobFinishes.orValue(false) || variables.text.contains('"DeleteCluster"'))

    - name: unsafeInEntrypoint
      expression: >-
        object.spec.parameters
          .filter(p, variables.entrypoint.matches(r'\$[({]?KUBEFLOW_TRAINER_OPT_' + p.name + r'\b'))
          .filter(p, (p.searchSpace.?categorical.choices.orValue([]) + [p.?when.otherwise.orValue('')])
            .exists(choice, !choice.matches(r'^[-\w@%+=:,./]*$')))

  validations:
    - expression: variables.fits
      message: >-
        spec: the template has at most 262144 characters; move long text to a ConfigMap or an image

    # The CRD has refused every other change by now. To its rules, containers or variables in another order are equal.
    - expression: >-
        !oldObject.?status.trials.orValue([]).exists(t,
          t.state == 'Succeeded' || t.?reason.orValue('') == 'Pruned') ||
        dyn(object.spec)[variables.field] == dyn(oldObject.spec)[variables.field]
      message: >-
        spec: the order of the template's lists cannot change once a trial has succeeded or been pruned; restore it

    # References.
    - expression: size(variables.unknown) == 0
      messageExpression: >-
        'spec.%s: %s names no variable of the trial and would stay as text; spell it as in spec.parameters'
          .format([variables.field, variables.unknown[0]])

    - expression: size(variables.sometimesUnset) == 0
      messageExpression: >-
        'spec.%s: $(KUBEFLOW_TRAINER_OPT_%s) is unset where its `when` does not hold; give it when.otherwise'
          .format([variables.field, variables.sometimesUnset[0].name])

    - expression: >-
        !('$(OPTJOB_PARENT_TRIAL_NAME)' in variables.references) || object.spec.?searchAlgorithm.pbt.hasValue()
      message: >-
        spec: $(OPTJOB_PARENT_TRIAL_NAME) is set only under pbt; remove it, or set searchAlgorithm.pbt

    - expression: >-
        !('$(OPTJOB_REPEAT)' in variables.references) || has(object.spec.repeats) ||
        '$(OPTJOB_REPEAT)' in variables.ownVariables
      message: "spec: $(OPTJOB_REPEAT) is set only with repeats; remove it, or set spec.repeats"

    # A TrainJob holds 128 variables, and this is the one that is left out if there is no room.
    - expression: >-
        !('$(OPTJOB_PARAMETERS)' in variables.references) ||
        size(variables.trainJob.?trainer.env.orValue([])) + size(object.spec.parameters) +
        (object.spec.?searchAlgorithm.pbt.hasValue() || has(object.spec.repeats) ? 3 : 2) < 128
      message: >-
        spec.trainJobTemplate: trainer.env leaves no room for OPTJOB_PARAMETERS; remove a variable

    # There are as many references as items that are one.
    - expression: |-
        !('$(OPTJOB_ARGUMENTS)' in variables.references) || // mutate:skip
        size(variables.references.filter(reference, reference == '$(OPTJOB_ARGUMENTS)')) ==
        size(variables.commandLines.findAll(r'[\[ ]"\$\(OPTJOB_ARGUMENTS\)"'))
      message: >-
        spec: $(OPTJOB_ARGUMENTS) must be a whole item of a container's command or args;
        for a shell, write [sh, -c, 'train "$@"', sh, $(OPTJOB_ARGUMENTS)]

    # After -c come the script, which must read "$@" or $1, and then the script's name.
    - expression: |-
        !('$(OPTJOB_ARGUMENTS)' in variables.references) || // mutate:skip
        variables.shells.all(words, [1, 2, 3, 4].filter(i, words[?i].orValue('').matches(r'^-\w*c$')).all(i,
          words[?(i + 1)].orValue('').matches(r'\$\{?[@*1-9]') && words[?(i + 2)].orValue('') != '$(OPTJOB_ARGUMENTS)'))
      message: >-
        spec: the shell would not pass all arguments on;
        write [sh, -c, 'train "$@"', sh, $(OPTJOB_ARGUMENTS)]

    - expression: >-
        '$(OPTJOB_ARGUMENTS)' in variables.references || !object.spec.parameters.exists(p, has(p.argument))
      message: >-
        spec.parameters: no program would get an argument; add $(OPTJOB_ARGUMENTS) to a command, or remove argument

    # envFrom may supply a variable of any name.
    - expression: size(variables.bareNames) == 0 || variables.text.contains('"envFrom":')
      messageExpression: >-
        'spec.%s: %s names a parameter, not its variable; write %s, or $%s for a shell command'.format([
          variables.field, variables.bareNames[0],
          variables.bareNames[0].replace('$(', '$(KUBEFLOW_TRAINER_OPT_'), variables.bareNames[0]])

    # The controller itself writes the values into a RayJob's entrypoint, wherever they stand.
    - expression: >-
        size(variables.nested) == 0 || variables.entrypoint.matches(r'\$\([^)]*\$\(')
      message: >-
        spec: a reference is not expanded inside another $(...); write ${NAME}, or start the outer with $$(

    - expression: size(variables.unexpandedFields) == 0
      messageExpression: >-
        'spec.%s: a reference is not expanded in %s; use it in command, args, env or subPathExpr'
          .format([variables.field, variables.unexpandedFields[0]])

    - expression: >-
        !'%s'.format([variables.trainJob.?initializer.orValue({})]).replace('$$', '')
          .matches(r'\$\((KUBEFLOW_TRAINER_OPT_|OPTJOB_(TRIAL_|PARENT_|PARAMETERS|REPEAT))')
      message: >-
        spec.trainJobTemplate.spec.initializer: only the trainer gets the trial's variables;
        use a fixed value, or move the work to the trainer

    - expression: >-
        variables.trainJob.?runtimePatches.orValue([]).all(patch,
          patch.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).all(job,
            ['containers', 'initContainers'].all(list,
              job.?template.spec.template.spec[?list].orValue([]).all(container,
                container.name == 'node' ||
                !'%s'.format([container]).replace('$$', '')
                  .matches(r'\$\((KUBEFLOW_TRAINER_OPT_|OPTJOB_(TRIAL_|PARENT_|PARAMETERS|REPEAT))')))))
      message: >-
        spec.trainJobTemplate.spec.runtimePatches: only the trainer gets the trial's variables;
        use a fixed value, or move the work to the trainer

    - expression: "!variables.text.matches(r'\\$\\{trial(Parameters|Spec)\\.')"
      messageExpression: >-
        'spec.%s: nothing replaces Katib\'s %s; write $(KUBEFLOW_TRAINER_OPT_name) or $(OPTJOB_TRIAL_NAME)'
          .format([variables.field, variables.text.find(r'\$\{trial(Parameters|Spec)\.[-\w.]*\}?')])

    # Reserved names.
    - expression: size(variables.reservedVariables) == 0
      messageExpression: >-
        'spec.%s: the controller owns the variable %s; remove or rename it'
          .format([variables.field, variables.reservedVariables[0]])

    - expression: "!has(object.spec.repeats) || !('$(OPTJOB_REPEAT)' in variables.ownVariables)"
      message: "spec: with repeats, the controller owns the variable OPTJOB_REPEAT; remove or rename it"

    - expression: size(variables.reservedLabels) == 0
      messageExpression: >-
        'spec.%s: Kubernetes or JobSet sets the label %s; remove it'
          .format([variables.field, variables.reservedLabels[0]])

    - expression: >-
        variables.labels.findAll(r'"trainer\.kubeflow\.org/optimization-job":"[^"]*')
          .all(entry, entry.split('"')[3] == object.metadata.name)
      message: >-
        spec: optjob sets the label trainer.kubeflow.org/optimization-job; remove it

    - expression: >-
        !variables.text.matches(r'"argocd\.argoproj\.io/(tracking|installation)-id":')
      message: >-
        spec: Argo CD marks its own resources with its tracking-id and installation-id; remove them

    # Mistakes with which a pod is created, and then cannot start.
    - expression: >-
        !variables.text.matches(r'"(limits|requests)":\{[^}]*"memory":"[1-9][\d.]{0,8}m"')
      message: >-
        spec: the template's memory is less than a megabyte, as m means thousandths; use a unit such as Mi or Gi

    - expression: >-
        !variables.text.matches(r'"limits":\{[^}]*"memory":"?(0\.\d+|[1-9]\d{0,5}(\.\d*)?)"?[,}]')
      message: >-
        spec: a limit on memory is less than a megabyte, as it counts bytes; use a unit such as Mi or Gi

    - expression: >-
        !variables.text.replace(r'\\', '').contains(r'\x00')
      message: >-
        spec: a program cannot be given a NUL; remove it

    - expression: >-
        !(variables.kind in variables.pipelineKinds) ||
        variables.text.matches(r'"(container|script)":\{|"(containers|steps)":\[\{')
      message: >-
        spec.workloadTemplate.spec: a step that is defined elsewhere gets none of the trial's variables;
        write the training step into the template

    # Argo and Tekton write a script to a file, and may paste a parameter into one. Kubernetes expands nothing there.
    - expression: >-
        !(variables.kind in variables.pipelineKinds) ||
        !variables.text.matches(r'"(source|script)":"([^"\\]|\\.)*\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_')
      message: >-
        spec.workloadTemplate.spec: a reference is not expanded in a script; read the variable there,
        as in ${KUBEFLOW_TRAINER_OPT_name}

    - expression: >-
        !(variables.kind in variables.pipelineKinds) ||
        !variables.text.matches(r'"(params|parameters)":\[(\[[^\]]*\]|[^\]])*\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_')
      message: >-
        spec.workloadTemplate.spec: a reference is not expanded in a pipeline's parameters;
        put it in the command, args or env of the step

    # Other kinds: a trial's log must exist, and stay until it is read.
    - expression: "!(variables.kind in variables.knownKinds) || variables.text.contains('\"containers\":[{')"
      message: "spec.workloadTemplate: a trial needs something to run; add a pod template with a container"

    # KubeRay adds the container that submits a job.
    - expression: >-
        !(variables.kind in variables.knownKinds) ||
        object.spec.?metrics.container.orValue('ray-job-submitter') == 'ray-job-submitter' ||
        variables.text.contains('"name":"' + object.spec.metrics.container + '"')
      messageExpression: >-
        'spec.metrics.container: no pod of the template has a container %s; correct the name'
          .format([object.spec.metrics.container])

    - expression: >-
        variables.reporter.all(key, !format.qualifiedName().validate(key).hasValue() &&
          !format.labelValue().validate(variables.reporter[key]).hasValue())
      message: "spec.workloadTemplate.reporter.matchLabels: no pod can have such a label; correct it"

    - expression: >-
        !variables.kind.startsWith('kubeflow.org/') ||
        variables.workload.?runPolicy.ttlSecondsAfterFinished.orValue(60) >= 60
      message: >-
        spec.workloadTemplate.spec.runPolicy.ttlSecondsAfterFinished: the pod would be gone before its log is
        read; set it to 60 or more, or use retainTrials

    # An MPIJob of v2beta1 never cleans up its launcher, which reports unless another reporter is named.
    - expression: >-
        !variables.kind.startsWith('kubeflow.org/') || !variables.text.contains('"cleanPodPolicy":"All"') ||
        object.spec.workloadTemplate.apiVersion == 'kubeflow.org/v2beta1' && size(variables.reporter) == 0
      message: >-
        spec.workloadTemplate.spec: with cleanPodPolicy All, the pod would be gone before its log is read;
        use Running or None

    - expression: >-
        variables.kind != 'jobset.x-k8s.io/JobSet' ||
        variables.workload.?ttlSecondsAfterFinished.orValue(60) >= 60 &&
        variables.workload.?replicatedJobs.orValue([]).all(job,
          job.?template.spec.ttlSecondsAfterFinished.orValue(60) >= 60)
      message: >-
        spec.workloadTemplate.spec: the pod would be gone before its log is read; set each
        ttlSecondsAfterFinished to 60 or more, or use retainTrials

    - expression: >-
        variables.kind != 'ray.io/RayJob' || variables.workload.?ttlSecondsAfterFinished.orValue(0) >= 60 ||
        !(variables.rayDeletesItself || variables.rayDeletesItsReporter)
      message: >-
        spec.workloadTemplate.spec.ttlSecondsAfterFinished: the pod would be gone before its log is read;
        set it to 60 or more

    - expression: >-
        variables.kind != 'ray.io/RayJob' || size(variables.reporter) > 0 ||
        variables.workload.?submissionMode.orValue('K8sJobMode') == 'K8sJobMode'
      message: >-
        spec.workloadTemplate.reporter: only K8sJobMode has a submitter pod to report;
        set reporter.matchLabels, or remove submissionMode

    - expression: |-
        variables.entrypoint == '' || // mutate:skip
        size(variables.unsafeInEntrypoint) == 0
      message: >-
        spec.workloadTemplate.spec.entrypoint: shells read this, and a choice that it names has a space or a
        character that they act on; read that variable in the program
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-trial-template
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-trial-template
  validationActions: [Deny]
