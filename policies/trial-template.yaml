# Refuses a template that would not do what it seems to say, and the commonest mistakes in a pod. The types of a pod's
# fields are in the CRD's schema. The rest is for Kubernetes to judge, which kubectl optjob check --cluster asks it to.
#
# CEL cannot flatten a list. So a variable named *Faults joins its messages, a line for each, and is '' if all is well.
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
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
    # The CRD refuses every other change of a template, but takes a list in another order for the same.
    - name: new-template
      expression: >-
        request.operation == 'CREATE' || ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].exists(k, dyn(object.spec)[?k] != dyn(oldObject.spec)[?k])
  variables:
    - name: workload
      expression: |- # Generated from $workload in api/shared.yaml.
        has(object.spec.workloadTemplate) ? dyn(object.spec.workloadTemplate.spec) : dyn({})
    - name: podsField
      expression: |- # Generated from $podsField in api/shared.yaml.
        !has(object.spec.workloadTemplate) ? '' : {
          'Pod': 'containers', 'jobset.x-k8s.io/JobSet': 'replicatedJobs', 'kubeflow.org/JAXJob': 'jaxReplicaSpecs',
          'kubeflow.org/MPIJob': 'mpiReplicaSpecs', 'kubeflow.org/PaddleJob': 'paddleReplicaSpecs',
          'kubeflow.org/PyTorchJob': 'pytorchReplicaSpecs', 'kubeflow.org/TFJob': 'tfReplicaSpecs', 'kubeflow.org/XGBoostJob': 'xgbReplicaSpecs',
          'ray.io/RayJob': 'rayClusterSpec'}
        [?(object.spec.workloadTemplate.apiVersion.find('^.*/') + object.spec.workloadTemplate.kind)].orValue('')
    - name: jobs
      expression: |- # Generated from $jobs in api/shared.yaml.
        has(object.spec.jobTemplate) ? [{'path': dyn('spec.jobTemplate'), 'group': dyn({'template': object.spec.jobTemplate})}] :
        variables.podsField == 'replicatedJobs' ? variables.workload.?replicatedJobs.orValue([]).map(j,
          {'path': dyn('spec.workloadTemplate.spec.replicatedJobs[%s].template'.format([j.?name.orValue('')])), 'group': j}) :
        !object.spec.?trainJobTemplate.spec.runtimePatches.hasValue() ? [] :
        [object.spec.trainJobTemplate.spec.runtimePatches.map(p, p.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).map(j, {'group': dyn(j),
          'path': dyn('spec.trainJobTemplate.spec.runtimePatches[%s].trainingRuntimeSpec.template.spec.replicatedJobs[%s].template'.format([p.manager, j.name]))}))
          + [[], [], [], [], [], [], [], [], [], [], [], [], [], [], [], []]]
          .map(l, l[0] + l[1] + l[2] + l[3] + l[4] + l[5] + l[6] + l[7] + l[8] + l[9] + l[10] + l[11] + l[12] + l[13] + l[14] + l[15])[0]
    - name: pods
      expression: |- # Generated from $pods in api/shared.yaml.
        variables.jobs.map(j, {'path': dyn(j.path + '.spec.template'), 'template': j.group.?template.spec.template.orValue({}), 'group': j.group}) +
        (variables.podsField.endsWith('ReplicaSpecs') ? variables.workload[?variables.podsField].orValue({}).map(role,
          [dyn('.spec.%s[%s].template'.format([variables.podsField, role])), variables.workload[variables.podsField][role]]) :
        variables.podsField == 'rayClusterSpec' && has(variables.workload.rayClusterSpec) ?
          [[dyn('.spec.rayClusterSpec.headGroupSpec.template'), variables.workload.rayClusterSpec.?headGroupSpec.orValue({})]] +
          variables.workload.rayClusterSpec.?workerGroupSpecs.orValue([]).map(g,
            [dyn('.spec.rayClusterSpec.workerGroupSpecs[%s].template'.format([g.?groupName.orValue('')])), g]) +
          [?variables.workload.?submitterPodTemplate.optMap(t, [dyn('.spec.submitterPodTemplate'), dyn({'template': t})])] :
        variables.podsField == 'containers' ? [[dyn(''), dyn({'template': {'spec': variables.workload}})]] : []
        ).map(g, {'path': dyn('spec.workloadTemplate' + string(g[0])), 'template': g[1].?template.orValue({}), 'group': g[1]})
    - name: templateField
      expression: "has(object.spec.jobTemplate) ? 'jobTemplate' : has(object.spec.trainJobTemplate) ? 'trainJobTemplate' : 'workloadTemplate'"
    - name: template
      expression: dyn(object.spec)[variables.templateField]
    # A template of more than 2,048 fields, or text of more than 256 KiB, would exhaust the cost budget, and is left to Kubernetes.
    - name: text
      expression: "'%s'.format([variables.template])"
    - name: inspected
      expression: size(variables.text) < 1500000 && size(variables.text.findAll(r'\{\}|":', 2049)) <= 2048
    # A list for each pod. A TrainJob's pods are patches, so its runtime may supply what they lack.
    - name: containers
      expression: |-
        !variables.inspected ? [] : variables.pods.map(p, ['containers', 'initContainers'].map(k, p.template.?spec[?k].orValue([]).map(c,
          {'path': dyn('%s.spec.%s[%s]'.format([p.path, k, c.?name.orValue('')])), 'spec': c, 'pod': p.template.spec}))).map(l, l[0] + l[1])
    - name: programs
      expression: |-
        variables.containers + (!variables.inspected || !has(object.spec.trainJobTemplate) ? [] : [
          [?variables.template.spec.?trainer.optMap(t, {'path': dyn('spec.trainJobTemplate.spec.trainer'), 'spec': t})] +
          variables.template.spec.?initializer.orValue({}).map(k,
            {'path': dyn('spec.trainJobTemplate.spec.initializer.' + string(k)), 'spec': variables.template.spec.initializer[k]})])
    # A bare Pod's other fields have no schema here. Kubernetes judges them as soon as the first trial is created.
    - name: typedPods
      expression: "!variables.inspected || variables.podsField == 'containers' ? [] : variables.pods"
    - name: metadata
      expression: |-
        !variables.inspected ? [] : ([{'path': dyn('spec.' + variables.templateField), 'template': variables.template}] + variables.typedPods +
          variables.jobs.map(j, j.path != 'spec.jobTemplate', {'path': j.path, 'template': j.group.?template.orValue({})}) +
          object.spec.?trainJobTemplate.spec.runtimePatches.orValue([]).map(p, {'template': dyn(p).?trainingRuntimeSpec.template.orValue({}),
            'path': dyn('spec.trainJobTemplate.spec.runtimePatches[%s].trainingRuntimeSpec.template'.format([p.manager]))})
        ).filter(t, has(t.template.metadata))

    # References. The kubelet reads $$ as a plain $, and a reference from $( to the next ). The separator closes one that an item leaves open.
    - name: alwaysSet
      expression: |-
        dyn(object.spec.parameters.map(p, !has(p.when) || has(p.when.otherwise), '$(KUBEFLOW_TRAINER_OPT_' + p.name + ')') +
          ['$(OPTJOB_TRIAL_NAME)', '$(OPTJOB_TRIAL_INDEX)'] + (object.spec.?searchAlgorithm.pbt.hasValue() ? ['$(OPTJOB_PARENT_TRIAL_NAME)'] : []) +
          (size(object.spec.parameters) + size(object.spec.?trainJobTemplate.spec.trainer.env.orValue([])) + (object.spec.?searchAlgorithm.pbt.hasValue() ? 3 : 2) < 128 ? ['$(OPTJOB_PARAMETERS)'] : []))
    - name: bareNames
      expression: dyn(object.spec.parameters.map(p, '$(' + p.name + ')'))
    - name: references
      expression: |-
        size(variables.text) > 262144 || !variables.text.contains('$') ? [] : variables.programs.map(l, l.map(c,
          ['command', 'args', 'env', 'volumeMounts', 'image', 'workingDir', 'storageUri'].map(f, f in c.spec, {'of': dyn(c), 'field': dyn(f), 'found': dyn(
            ((f == 'env' ? c.spec.env.map(e, e.?value.orValue('')) : f == 'volumeMounts' ? c.spec.volumeMounts.map(m, m.?subPathExpr.orValue('')) :
              f in ['command', 'args'] ? c.spec[f] : [c.spec[f]]) + ['']).join(' )').replace('$$', ' ')
            .findAll(r'\$\([^)]*\)|\$\{trial(Parameters|Spec)\.[-\w.]*\}?', 4096 / size(l) + 1).filter(r,
              r in variables.bareNames ? !has(c.spec.envFrom) : r.matches(r'\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_|^\$\{') && !r.matches(r'^\$\(\w+='))
          )})))
    - name: referenceFaults
      expression: |-
        variables.references.map(l, l.map(fields, fields.map(at, size(at.found) > 0,
          [has(object.spec.trainJobTemplate) && !at.of.path.matches(r'(\.trainer|\[node\])$')].map(unset, [dyn(at.of.spec.?env.orValue([]).map(e, '$(' + e.name + ')'))].map(own,
            at.found.filter(r, (unset || at.field in ['image', 'workingDir'] || !(r in variables.alwaysSet)) && !(r in own))
          )[0][?0].optMap(r, '%s.%s: %s %s\n'.format([at.of.path, at.field, r.substring([0, r.lastIndexOf('$(')].max()).find(r'^\S{1,99}'),
            r.startsWith('${') ? "is Katib's placeholder, which nothing replaces; write $(KUBEFLOW_TRAINER_OPT_name) or $(OPTJOB_TRIAL_NAME) in command, args or env" :
            at.field in ['image', 'workingDir'] ? 'is not expanded in this field; use a fixed value, and read the variable in command, args or env' :
            unset ? "is not set here, as only the trainer gets the trial's variables; use a fixed value, or move the work to the trainer" :
            r.lastIndexOf('$(') > 0 ? 'is not expanded inside another $(...); write ${NAME} for the shell to read, or start the outer one with $$(' :
            r == '$(OPTJOB_PARENT_TRIAL_NAME)' ? 'is set only under pbt; remove it, or set searchAlgorithm.pbt' :
            r in variables.bareNames ? 'names a parameter, not its variable; write %s, or $%s for a shell command'.format([r.replace('$(', '$(KUBEFLOW_TRAINER_OPT_'), r]) :
            r.replace('KUBEFLOW_TRAINER_OPT_', '', 1) in variables.bareNames ?
              'is unset in trials where its `when` does not hold; give the parameter when.otherwise, or read the variable in the program' :
            'names no variable of the trial and would stay as text; spell a parameter as in spec.parameters, or use OPTJOB_TRIAL_NAME or OPTJOB_TRIAL_INDEX'
          ])).orValue(''))[0]).join()).join()).join()
    # All that can be said of an unknown kind's spec, and of what lies outside the containers.
    - name: strayReferences
      expression: |-
        size(variables.text) > 262144 || variables.referenceFaults != '' ? [] :
        variables.text.replace('$$', ' ').findAll(r'\$\((KUBEFLOW_TRAINER_OPT_\w{0,99}|OPTJOB_PARENT_TRIAL_NAME)\)|\$\{trial(Parameters|Spec)\.[-\w.]{0,99}\}?', 4096)
          .filter(r, !(r in variables.alwaysSet) && (has(object.spec.workloadTemplate) || r.startsWith('${')))

    - name: labelFaults
      expression: |-
        (variables.metadata.map(m, [dyn(m.path + '.metadata.labels'), m.template.metadata.?labels.orValue({})]) +
          variables.typedPods.map(p, [dyn(p.path + '.spec.nodeSelector'), p.template.?spec.nodeSelector.orValue({})]) +
          [?variables.template.?reporter.optMap(r, [dyn('spec.workloadTemplate.reporter.matchLabels'), r.matchLabels])]
        ).map(at, at[1].map(k,
          size(k) > 317 || format.qualifiedName().validate(k).hasValue() ?
            '%s: %s is not a label key; use up to 63 letters, digits, "-", "_" and ".", after an optional prefix such as example.com/\n'.format([at[0], strings.quote(k)]) :
          at[1][k].contains('$') ? '%s[%s]: nothing expands a reference or a placeholder in a label; use a fixed value\n'.format([at[0], k]) :
          size(at[1][k]) > 63 || format.labelValue().validate(at[1][k]).hasValue() ?
            '%s[%s]: a label value has up to 63 letters, digits, "-", "_" and ".", and a letter or digit at each end; change it, or use an annotation\n'.format([at[0], k]) :
          at[0].endsWith('.labels') && (k == 'trainer.kubeflow.org/optimization-job' && at[1][k] != object.metadata.name || k.startsWith('jobset.sigs.k8s.io/') ||
              at[0].endsWith('.template.metadata.labels') && k.matches(r'^(batch\.kubernetes\.io/)?(job-name|controller-uid)$|^batch\.kubernetes\.io/job-completion-index$')) ?
            '%s[%s]: optjob, Kubernetes or JobSet sets this label; remove it\n'.format([at[0], k]) : '').join()).join() +
        variables.metadata.map(m, ['argocd.argoproj.io/tracking-id', 'argocd.argoproj.io/installation-id'].map(k, m.template.metadata.?annotations[?k].hasValue(),
          "%s.metadata.annotations[%s]: Argo CD marks its own resources with this, and a trial is the job's; remove it\n".format([m.path, k])).join()).join()
    - name: envFaults
      expression: |-
        variables.programs.map(l, l.map(c, has(c.spec.env), c.spec.env.map(e,
          e.name.startsWith('KUBEFLOW_TRAINER_OPT_') || e.name in ['OPTJOB_TRIAL_NAME', 'OPTJOB_TRIAL_INDEX', 'OPTJOB_PARENT_TRIAL_NAME'] ?
            '%s.env[%s]: the controller owns this variable; remove or rename it\n'.format([c.path, e.name]) :
          has(e.valueFrom) && e.?value.orValue('') != '' ? '%s.env[%s]: value and valueFrom exclude each other; remove one\n'.format([c.path, e.name]) :
          has(object.spec.trainJobTemplate) && c.path.matches(r'\.containers\[(node|(dataset|model)-initializer)\]$') ?
            '%s.env: Trainer refuses a patch of these variables; set them in trainer.env or in the env of the initializer\n'.format([c.path]) : '').join()).join()).join()
    - name: resourceFaults
      expression: |-
        (variables.programs + [variables.typedPods.map(p, {'path': dyn(p.path + '.spec'), 'spec': p.template.?spec.orValue({})})]).map(l, l.map(c,
          ['resources', 'resourcesPerNode'].map(f, f in c.spec, ['requests', 'limits'].map(k, k in c.spec[f], c.spec[f][k].map(name,
            [['%s'.format([c.spec[f][k][name]]), '%s'.format([c.spec[f].?limits[?name].orValue('')])]].map(q,
              !isQuantity(q[0]) || q[0].startsWith('-') ? '%s is not a quantity of 0 or more; write it like 2, 500m or 4Gi'.format([strings.quote(q[0])]) :
              !name.matches('^(cpu|memory|ephemeral-storage|hugepages-.+|.+/.+)$') ? 'no such resource; use cpu, memory or a full name such as nvidia.com/gpu' :
              name == 'memory' && (q[0].endsWith('m') || k == 'limits') && [quantity(q[0]).asApproximateFloat()].all(n, n > 0.0 && n < 1e6) ?
                '%s is less than a megabyte, as m means thousandths; use a unit such as Mi or Gi'.format([q[0]]) :
              name.contains('/') && !name.contains('kubernetes.io/') && [quantity(q[0]).asApproximateFloat()].all(n, n < 1e15 && int(n * 1000.0 + 0.5) % 1000 != 0) ?
                'this resource cannot be divided; use a whole number instead of %s'.format([q[0]]) :
              name.contains('/') && !name.contains('kubernetes.io/') && (q[1] == '' || isQuantity(q[1]) && quantity(q[0]) != quantity(q[1])) ?
                'this resource needs a limit that equals its request; set it under limits only' :
              isQuantity(q[1]) && quantity(q[0]).isGreaterThan(quantity(q[1])) ? 'the request is above the limit of %s; lower the request or raise the limit'.format([q[1]]) : ''
            ).map(fault, fault != '', '%s.%s.%s[%s]: %s\n'.format([c.path, f, k, name, fault])).join()).join()).join()).join()).join()).join()
    - name: containerFaults
      expression: |-
        variables.containers.map(l, l.map(c,
          !c.spec.?name.orValue('').matches('^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$') ?
            '%s.name: use up to 63 lowercase letters, digits and "-", with a letter or digit at each end\n'.format([c.path]) :
          c.spec.?volumeMounts.orValue([]).exists(m, (m.mountPath + m.?subPath.orValue('')).matches(r'\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_')) ?
            '%s.volumeMounts: nothing is expanded in mountPath or subPath; use $(...) in subPathExpr\n'.format([c.path]) :
          has(object.spec.trainJobTemplate) ? '' :
          c.spec.?image.orValue('') == '' ? '%s.image: name an image\n'.format([c.path]) :
          c.path.contains('.initContainers[') && c.spec.?restartPolicy.orValue('') != 'Always' && ['livenessProbe', 'readinessProbe', 'startupProbe'].exists(k, k in c.spec) ?
            '%s: an init container has no probes; remove them, or set restartPolicy: Always for a sidecar\n'.format([c.path]) :
          size(variables.typedPods) == 0 || has(variables.workload.volumeClaimPolicies) ? '' :
          !has(c.spec.volumeMounts) ? '' : [dyn(c.pod.?volumes.orValue([]).map(v, v.name))].map(volumes, c.spec.volumeMounts.map(m, !(m.name in volumes),
            '%s.volumeMounts: the pod has no volume %s; add it to volumes, or correct the name\n'.format([c.path, strings.quote(m.name)])).join())[0]).join()).join()
    - name: podFaults
      expression: |-
        variables.typedPods.map(p, p.template.?spec.volumes.orValue([]).map(v,
            !v.name.matches('^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$') ?
              '%s.spec.volumes[%s].name: use up to 63 lowercase letters, digits and "-", with a letter or digit at each end\n'.format([p.path, v.name]) :
            size(variables.text) <= 262144 && '%s'.format([v]).matches(r'\$\((KUBEFLOW_TRAINER_OPT|OPTJOB)_') ?
              '%s.spec.volumes[%s]: nothing is expanded in a volume; use a fixed one, and $(...) in the subPathExpr of its mount\n'.format([p.path, v.name]) : '').join() +
          p.template.?spec.tolerations.orValue([]).map(t, t.?operator.orValue('') == 'Exists' && t.?value.orValue('') != '',
            '%s.spec.tolerations: a value needs operator Equal, as Exists takes none; change or remove it\n'.format([p.path])).join()).join()
    # A program that reads jobs into Go types could not read one with a bad quantity, wherever that stands.
    - name: badSizes
      expression: |-
        size(variables.text) > 262144 || has(object.spec.workloadTemplate) || size(variables.pods) == 0 && !variables.text.contains('divisor') ? [] :
        variables.text.findAll(r'"(emptyDir|resourceFieldRef|overhead|volumeClaimTemplate)":\{[^}]*\}').map(found,
          found.findAll(found.startsWith('"overhead"') ? '"[^"]*":"[^"]*"' : '"(sizeLimit|divisor|storage)":"[^"]*"')
            .filter(entry, !isQuantity(entry.split('"')[3]))[?0].orValue('')).filter(entry, entry != '')
    # KubeRay adds the container that submits a job. MPIJob v2beta1 never cleans up its launcher, nor RayJob its submitter's pod.
    - name: logFaults
      expression: |-
        variables.podsField == '' ? '' : [object.spec.workloadTemplate].map(t,
          size(variables.pods) == 0 || variables.pods.exists(p, size(p.template.?spec.containers.orValue([])) == 0) ?
            '%s: a trial needs something to run; add a pod template with a container'.format([variables.pods.map(p,
              size(p.template.?spec.containers.orValue([])) == 0, p.path)[?0].orValue('spec.workloadTemplate.spec.' + variables.podsField)]) :
          object.spec.?metrics.container.orValue('ray-job-submitter') != 'ray-job-submitter' && size(variables.containers) > 0 &&
              !variables.containers.exists(l, l.exists(c, c.spec.?name == dyn(object.spec.metrics.?container))) ?
            'spec.metrics.container: no pod of the template has a container %s; correct the name'.format([object.spec.metrics.container]) :
          t.kind == 'RayJob' && !has(t.reporter) && variables.workload.?submissionMode.orValue('K8sJobMode') != 'K8sJobMode' ?
            'spec.workloadTemplate.reporter: only K8sJobMode has a submitter pod to report; set reporter.matchLabels, or remove submissionMode' :
          t.kind == 'RayJob' ? (variables.workload.?ttlSecondsAfterFinished.orValue(0) < 60 &&
              (variables.text.contains('"DeleteSelf"') || variables.workload.?shutdownAfterJobFinishes.orValue(false) && has(t.reporter)) ?
            'spec.workloadTemplate.spec.ttlSecondsAfterFinished: the pod would be gone before its log is read; set it to 60 or more' : '') :
          ([[dyn('spec.workloadTemplate.spec'), variables.workload], [dyn('spec.workloadTemplate.spec.runPolicy'), variables.workload.?runPolicy.orValue({})]] +
            variables.jobs.map(j, [dyn(j.path + '.spec'), j.group.?template.spec.orValue({})])).map(at,
            at[1].?ttlSecondsAfterFinished.orValue(60) < 60 && (t.kind == 'JobSet' || at[0].endsWith('runPolicy')) ?
              '%s.ttlSecondsAfterFinished: the pod would be gone before its log is read; set it to 60 or more, or use retainTrials\n'.format([at[0]]) :
            at[1].?cleanPodPolicy.orValue('') == 'All' && (t.apiVersion != 'kubeflow.org/v2beta1' || has(t.reporter)) ?
              '%s.cleanPodPolicy: the pod would be gone before its log is read; use Running or None\n'.format([at[0]]) : '').join())[0]

  validations:
    - expression: request.operation == 'CREATE'
      messageExpression: "'spec.%s: the order of the lists in %s is immutable; restore it'.format([variables.templateField, variables.templateField])"
    - {expression: "variables.logFaults == ''", messageExpression: "variables.logFaults.split('\\n').max()"}
    - {expression: "variables.referenceFaults == ''", messageExpression: "variables.referenceFaults.split('\\n').max()"}
    - {expression: "variables.labelFaults == ''", messageExpression: "variables.labelFaults.split('\\n').max()"}
    - {expression: "variables.envFaults == ''", messageExpression: "variables.envFaults.split('\\n').max()"}
    - {expression: "variables.resourceFaults == ''", messageExpression: "variables.resourceFaults.split('\\n').max()"}
    - {expression: "variables.containerFaults == ''", messageExpression: "variables.containerFaults.split('\\n').max()"}
    - {expression: "variables.podFaults == ''", messageExpression: "variables.podFaults.split('\\n').max()"}
    - expression: size(variables.text) > 262144 || !variables.text.replace(r'\\', '').contains(r'\x00')
      messageExpression: "'spec.%s: a program cannot be given a NUL; remove it'.format([variables.templateField])"
    - expression: |-
        variables.podsField != 'rayClusterSpec' || !object.spec.parameters.exists(p,
          (p.searchSpace.?categorical.choices.orValue([]) + [?p.?when.otherwise]).exists(c, !c.matches(r'^[-\w@%+=:,./]*$')) &&
          '%s'.format([variables.workload.?entrypoint.orValue('')]).matches(r'\$[({]?KUBEFLOW_TRAINER_OPT_' + p.name + r'\b'))
      message: "spec.workloadTemplate.spec.entrypoint: shells read this, and a choice that it names has a space or a character that they act on; read that variable in the program"
    - expression: size(variables.badSizes) == 0 || variables.resourceFaults != ''
      messageExpression: "'spec.%s: %s is not a quantity; write it like 1, 500m or 10Gi'.format([variables.templateField, variables.badSizes[0].replace(':', ': ', 1)])"
    - expression: size(variables.strayReferences) == 0 || variables.labelFaults != ''
      messageExpression: |-
        'spec.%s.spec: %s is not a variable that every trial has, and would stay as text; write $(KUBEFLOW_TRAINER_OPT_name) in a container, and give a conditional parameter when.otherwise'
          .format([variables.templateField, variables.strayReferences[0].replace('${', "Katib's ${")])
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-trial-template
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-trial-template
  validationActions: [Deny]
