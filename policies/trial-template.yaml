# Refuses a job whose trials would be refused, or would not do what the template seems to say.
#
# The first variables bring every kind of template into one shape. A new kind only extends `owners`
# and `podTemplates`, or for a workloadTemplate `groups`. Each variable named *Fault then holds a message, or '' if all is well.
# CEL cannot flatten a list, so nested lists are reduced with max(), which picks the same message every time.
# The server evaluates all of this twice, for verdicts and for messages, out of one cost budget.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-trial-template
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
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
        # The templates and the parameters are immutable.
        operations: [CREATE]
        scope: Namespaced
  variables:
    # Size. What cannot be stored is not searched either, which bounds the cost of all that follows.
    - name: spec
      expression: dyn(object.spec)
    # The printed form is as long as JSON, but for the three characters that JSON escapes.
    - name: printed
      expression: "'%s'.format([variables.spec])"
    # Client-side apply keeps a second copy, of up to 256 KiB, in an annotation.
    - name: specBytes
      expression: |-
        size(variables.printed) > 1500000 ? size(variables.printed) :
        [size(bytes(variables.printed)) + 5 * size(variables.printed.findAll('[<>&]', 300000))].map(n, n + [n, 262144].min())[0]
    # The formula of the CRD's rule on numTrials.
    - name: recordBytes
      expression: |-
        370 + variables.spec.parameters.map(p, 23 + size(p.name) + (
          has(p.searchSpace.categorical) ?
            p.searchSpace.categorical.choices.map(c, size(bytes(c)) + 5 * size(c.findAll(r'[^ !#-%(-;=?-Z_-~\pL]'))).max() :
          has(p.searchSpace.discrete) ? p.searchSpace.discrete.values.map(v, size(v)).max() : 24)).sum()
        + (variables.spec.objectives.map(o, o.metric) + variables.spec.?metrics.additional.orValue([])).map(m, 47 + size(bytes(m))).sum()
        + (has(variables.spec.pruneAlgorithm) ? 227 : 0) + (size(variables.spec.objectives) > 1 ? 36 : 0)
        + (variables.spec.?searchAlgorithm.pbt.hasValue() ? 50 : 0)
        + (variables.spec.?metrics.outputs.hasValue() ? 13 + variables.spec.metrics.outputs.map(o, 23 + size(bytes(o.name)) + o.maxLength).sum() : 0)
    # That rule leaves 50,000 bytes for the spec.
    - name: fits
      expression: variables.specBytes <= 50000 || variables.specBytes + variables.spec.numTrials * variables.recordBytes <= 1500000

    # A workloadTemplate's spec has no schema, so nothing else reads it until its types are known to be right.
    - name: workload
      expression: "variables.fits ? variables.spec.?workloadTemplate.spec.orValue({}) : {}"
    # Where a known kind keeps its groups of pods, or ''. optjob-quota has the same table.
    - name: groupsField
      expression: |-
        !variables.fits || !has(variables.spec.workloadTemplate) ? '' : {
          'kubeflow.org/PyTorchJob': 'pytorchReplicaSpecs', 'kubeflow.org/TFJob': 'tfReplicaSpecs', 'kubeflow.org/XGBoostJob': 'xgbReplicaSpecs',
          'kubeflow.org/MPIJob': 'mpiReplicaSpecs', 'jobset.x-k8s.io/JobSet': 'replicatedJobs', 'ray.io/RayJob': 'rayClusterSpec'
        }[?(variables.spec.workloadTemplate.apiVersion.find('^.*/') + string(variables.spec.workloadTemplate.kind))].orValue('')
    - name: groups
      expression: |-
        variables.groupsField == '' ? [] : [variables.workload[?variables.groupsField].orValue({})].map(all,
          variables.groupsField == 'replicatedJobs' ? (type(all) != list ? [] :
            all.map(j, {'path': dyn('[%s]'.format([j.?name.orValue('')])), 'spec': j})) :
          type(all) != map ? [] :
          variables.groupsField != 'rayClusterSpec' ? all.map(role, {'path': dyn('[' + role + ']'), 'spec': all[role]}) :
          [{'path': dyn('.headGroupSpec'), 'spec': all.?headGroupSpec.orValue({})}] + (type(all.?workerGroupSpecs.orValue(0)) != list ? [] :
            all.workerGroupSpecs.map(g, {'path': dyn('.workerGroupSpecs[%s]'.format([g.?groupName.orValue('')])), 'spec': g}))
        )[0].map(g, {'path': dyn('spec.workloadTemplate.spec.' + variables.groupsField + string(g.path)), 'spec': g.spec})
    - name: groupJobs
      expression: |-
        variables.groups.map(g, variables.groupsField == 'replicatedJobs', {'path': dyn(g.path + '.template'), 'template': g.spec.?template.orValue({})})
    - name: groupPods
      expression: |-
        variables.groupJobs.map(j, {'path': dyn(j.path + '.spec.template'), 'template': j.template.?spec.template.orValue({}), 'whole': dyn(true)})
        + variables.groups.map(g, variables.groupsField != 'replicatedJobs',
          {'path': dyn(g.path + '.template'), 'template': g.spec.?template.orValue({}), 'whole': dyn(true)})
        + ['submitterPodTemplate'].map(k, variables.groupsField == 'rayClusterSpec' && k in variables.workload,
          {'path': dyn('spec.workloadTemplate.spec.' + k), 'template': variables.workload[k], 'whole': dyn(true)})
    # Lists of what is checked for types. `as` starts its keys in the two tables below, where c is a container.
    - name: parts
      expression: |-
        [[{'path': dyn('spec.workloadTemplate.spec'), 'as': dyn('root'), 'value': dyn(variables.workload)}]
          + variables.groups.map(g, {'path': g.path, 'as': dyn('group'), 'value': g.spec})
          + (variables.groupJobs + variables.groupPods).map(t, has(t.template.metadata),
            {'path': dyn(t.path + '.metadata'), 'as': dyn('meta'), 'value': t.template.metadata})
          + variables.groupPods.map(t, has(t.template.spec), {'path': dyn(t.path + '.spec'), 'as': dyn('pod'), 'value': t.template.spec})]
        + variables.groupPods.map(t, ['containers', 'initContainers'].map(k, type(t.template.?spec[?k].orValue(0)) != list ? [] :
          t.template.spec[k].map(c, {'path': dyn('%s.spec.%s[%s]'.format([t.path, k, c.?name.orValue('')])), 'as': dyn('c'), 'value': c})))
          .map(l, l[0] + l[1])
    - name: types
      expression: |-
        {'root.runPolicy': 'map', 'root.runPolicy.ttlSecondsAfterFinished': 'int', 'root.ttlSecondsAfterFinished': 'int',
         'root.shutdownAfterJobFinishes': 'bool', 'root.elasticPolicy': 'map', 'root.elasticPolicy.maxReplicas': 'int',
         'root.pytorchReplicaSpecs': 'map', 'root.tfReplicaSpecs': 'map', 'root.xgbReplicaSpecs': 'map', 'root.mpiReplicaSpecs': 'map',
         'root.replicatedJobs': 'list', 'root.rayClusterSpec': 'map', 'root.rayClusterSpec.workerGroupSpecs': 'list', 'root': 'map',
         'group': 'map', 'group.name': 'string', 'group.groupName': 'string', 'group.replicas': 'int', 'group.minReplicas': 'int',
         'group.maxReplicas': 'int', 'group.numOfHosts': 'int', 'group.template': 'map', 'group.template.spec': 'map',
         'group.template.spec.parallelism': 'int', 'group.template.spec.completions': 'int', 'group.template.spec.ttlSecondsAfterFinished': 'int',
         'meta': 'map', 'meta.labels': 'map', 'meta.labels.*': 'string', 'meta.annotations': 'map', 'meta.annotations.*': 'string',
         'pod': 'map', 'pod.containers': 'list', 'pod.initContainers': 'list', 'pod.ephemeralContainers': 'list', 'pod.nodeSelector': 'map',
         'pod.nodeSelector.*': 'string', 'pod.overhead': 'map', 'pod.overhead.*': 'int string', 'pod.resources': 'map',
         'pod.resources.limits': 'map', 'pod.resources.limits.*': 'int string', 'pod.resources.requests': 'map',
         'pod.resources.requests.*': 'int string', 'pod.serviceAccountName': 'string', 'pod.serviceAccount': 'string',
         'pod.priorityClassName': 'string', 'pod.runtimeClassName': 'string', 'pod.nodeName': 'string', 'pod.hostname': 'string',
         'pod.subdomain': 'string', 'pod.restartPolicy': 'string', 'pod.hostNetwork': 'bool', 'pod.activeDeadlineSeconds': 'int',
         'pod.affinity': 'map', 'pod.securityContext': 'map', 'pod.securityContext.runAsUser': 'int', 'pod.securityContext.runAsGroup': 'int',
         'pod.securityContext.fsGroup': 'int', 'pod.resourceClaims': 'list', 'pod.resourceClaims[]': 'map', 'pod.resourceClaims[].name': 'string',
         'pod.topologySpreadConstraints': 'list', 'pod.tolerations': 'list', 'pod.tolerations[]': 'map', 'pod.tolerations[].key': 'string',
         'pod.tolerations[].value': 'string', 'pod.volumes': 'list', 'pod.volumes[]': 'map', 'pod.volumes[].name': 'string',
         'pod.volumes[].hostPath': 'map', 'pod.volumes[].hostPath.path': 'string', 'pod.volumes[].configMap': 'map',
         'pod.volumes[].configMap.name': 'string', 'pod.volumes[].persistentVolumeClaim': 'map',
         'pod.volumes[].persistentVolumeClaim.claimName': 'string', 'pod.volumes[].image': 'map', 'pod.volumes[].image.reference': 'string',
         'c': 'map', 'c.name': 'string', 'c.image': 'string', 'c.workingDir': 'string', 'c.command': 'list', 'c.command[]': 'string',
         'c.args': 'list', 'c.args[]': 'string', 'c.env': 'list', 'c.env[]': 'map', 'c.env[].name': 'string', 'c.env[].value': 'string',
         'c.env[].valueFrom': 'map', 'c.env[].valueFrom.fieldRef': 'map', 'c.env[].valueFrom.fieldRef.fieldPath': 'string',
         'c.env[].valueFrom.resourceFieldRef': 'map', 'c.env[].valueFrom.resourceFieldRef.resource': 'string',
         'c.env[].valueFrom.secretKeyRef': 'map', 'c.env[].valueFrom.secretKeyRef.name': 'string', 'c.env[].valueFrom.secretKeyRef.key': 'string',
         'c.env[].valueFrom.configMapKeyRef': 'map', 'c.env[].valueFrom.configMapKeyRef.name': 'string',
         'c.env[].valueFrom.configMapKeyRef.key': 'string', 'c.envFrom': 'list', 'c.envFrom[]': 'map', 'c.envFrom[].secretRef': 'map',
         'c.envFrom[].secretRef.name': 'string', 'c.envFrom[].configMapRef': 'map', 'c.envFrom[].configMapRef.name': 'string', 'c.resources': 'map',
         'c.resources.limits': 'map', 'c.resources.limits.*': 'int string', 'c.resources.requests': 'map', 'c.resources.requests.*': 'int string',
         'c.resources.claims': 'list', 'c.resources.claims[]': 'map', 'c.resources.claims[].name': 'string', 'c.ports': 'list', 'c.ports[]': 'map',
         'c.ports[].name': 'string', 'c.ports[].containerPort': 'int', 'c.ports[].hostPort': 'int', 'c.volumeMounts': 'list',
         'c.volumeMounts[]': 'map', 'c.volumeMounts[].name': 'string', 'c.volumeMounts[].mountPath': 'string', 'c.volumeMounts[].subPath': 'string',
         'c.volumeMounts[].subPathExpr': 'string', 'c.volumeDevices': 'list', 'c.volumeDevices[]': 'map', 'c.volumeDevices[].name': 'string',
         'c.securityContext': 'map', 'c.securityContext.runAsUser': 'int', 'c.securityContext.runAsGroup': 'int',
         'c.securityContext.privileged': 'bool', 'c.securityContext.allowPrivilegeEscalation': 'bool', 'c.livenessProbe': 'map',
         'c.readinessProbe': 'map', 'c.startupProbe': 'map'}
    - name: required
      expression: |-
        {'pod': ['containers'], 'pod.volumes[]': ['name'], 'pod.volumes[].hostPath': ['path'], 'pod.volumes[].configMap': ['name'],
         'pod.volumes[].persistentVolumeClaim': ['claimName'], 'pod.resourceClaims[]': ['name'], 'c': ['name'], 'c.env[]': ['name'],
         'c.env[].valueFrom.fieldRef': ['fieldPath'], 'c.env[].valueFrom.resourceFieldRef': ['resource'],
         'c.env[].valueFrom.secretKeyRef': ['name', 'key'], 'c.env[].valueFrom.configMapKeyRef': ['name', 'key'], 'c.envFrom[].secretRef': ['name'],
         'c.envFrom[].configMapRef': ['name'], 'c.resources.claims[]': ['name'], 'c.ports[]': ['containerPort'],
         'c.volumeMounts[]': ['name', 'mountPath'], 'c.volumeDevices[]': ['name']}
    # For each part, a line such as "c.env[].value int" for each value in it. CEL cannot recurse, so five levels are written out.
    - name: outlines
      expression: |-
        variables.parts.map(l, l.map(part, {'part': dyn(part), 'text': dyn('\n' + [[part['as'], part.value]].map(a,
          '%s %s\n'.format([a[0], type(a[1])]) + (!(a[0] in variables.types) ? '' :
          (type(a[1]) == map ? a[1].map(k, [dyn(a[0] + '.' + k), a[1][k]]) : type(a[1]) == list ? a[1].map(i, [dyn(a[0] + '[]'), i]) : []).map(b,
          '%s %s\n'.format([b[0], type(b[1])]) + (!(b[0] in variables.types) ? '' :
          (type(b[1]) == map ? b[1].map(k, [dyn(b[0] + '.' + k), b[1][k]]) : type(b[1]) == list ? b[1].map(i, [dyn(b[0] + '[]'), i]) : []).map(c,
          '%s %s\n'.format([c[0], type(c[1])]) + (!(c[0] in variables.types) ? '' :
          (type(c[1]) == map ? c[1].map(k, [dyn(c[0] + '.' + k), c[1][k]]) : type(c[1]) == list ? c[1].map(i, [dyn(c[0] + '[]'), i]) : []).map(d,
          '%s %s\n'.format([d[0], type(d[1])]) + (!(d[0] in variables.types) ? '' :
          (type(d[1]) == map ? d[1].map(k, [dyn(d[0] + '.' + k), d[1][k]]) : type(d[1]) == list ? d[1].map(i, [dyn(d[0] + '[]'), i]) : []).map(e,
          '%s %s\n'.format([e[0], type(e[1])]) + (!(e[0] in variables.types) ? '' :
          (type(e[1]) == map ? e[1].map(k, [dyn(e[0] + '.' + k), e[1][k]]) : type(e[1]) == list ? e[1].map(i, [dyn(e[0] + '[]'), i]) : []).map(f,
          '%s %s\n'.format([f[0], type(f[1])])).join())).join())).join())).join())).join()))[0])}))
    - name: typeFault
      expression: |-
        variables.groupsField == '' ? '' : ([''] + variables.outlines.map(l, ([''] + l.map(o, (['']
          + o.text.split('\n').map(line, line.contains(' '), [line.substring(0, line.lastIndexOf(' '))].map(key,
            [variables.types[?key].or(variables.types[?(key.find(r'^[^\[]*?\.(labels|annotations|nodeSelector|overhead|limits|requests)\.') + '*')])
              .orValue('')].map(want, want == '' || line.substring(size(key) + 1) in want.split(' ') ? '' :
              '%s%s: the value has the wrong type; %s'.format([o.part.path, key.substring(size(o.part['as'])),
                line.endsWith(' null_type') ? 'it is null, so fill it in or leave it out' :
                {'string': 'write a string, in quotes', 'int': 'write a whole number, without quotes', 'bool': 'write true or false, without quotes',
                 'list': 'write a list', 'map': 'write a mapping', 'int string': 'write a whole number, or a quantity in quotes'}[want]]))[0])[0])
          + variables.required.map(key, key.startsWith(o.part['as']) && o.text.contains('\n' + key + ' map\n'), ([''] + variables.required[key].map(field,
            size(o.text.split('\n' + key + ' map')) > size(o.text.split('\n' + key + '.' + field + ' ')),
            '%s%s.%s: this field is required; set it'.format([o.part.path, key.substring(size(o.part['as'])), field]))).max())
        ).max())).max())).max()
    - name: typedPods
      expression: "variables.typeFault == '' ? variables.groupPods : []"

    # The templates, in one shape.
    - name: job
      expression: "variables.fits ? variables.spec.?jobTemplate.spec.orValue({}) : {}"
    - name: trainJob
      expression: "variables.fits ? variables.spec.?trainJobTemplate.spec.orValue({}) : {}"
    - name: patches
      expression: |-
        variables.trainJob.?runtimePatches.orValue([]).map(p, p.?trainingRuntimeSpec.template.hasValue(), {
          'path': dyn('spec.trainJobTemplate.spec.runtimePatches[%s].trainingRuntimeSpec.template'.format([p.manager])),
          'template': p.trainingRuntimeSpec.template})
    # A TrainJob has at most 16 patches.
    - name: patchedJobs
      expression: |-
        size(variables.patches) == 0 ? [] : [variables.patches.map(p, p.template.?spec.replicatedJobs.orValue([]).map(j, has(j.template), {
          'path': dyn('%s.spec.replicatedJobs[%s].template'.format([p.path, j.name])),
          'template': j.template}))].map(l,
          l[0] + l[?1].orValue([]) + l[?2].orValue([]) + l[?3].orValue([]) + l[?4].orValue([]) + l[?5].orValue([])
          + l[?6].orValue([]) + l[?7].orValue([]) + l[?8].orValue([]) + l[?9].orValue([]) + l[?10].orValue([])
          + l[?11].orValue([]) + l[?12].orValue([]) + l[?13].orValue([]) + l[?14].orValue([]) + l[?15].orValue([]))[0]
    # The templates of the objects above the pods.
    - name: owners
      expression: |-
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].map(k, variables.fits && variables.spec[?k].metadata.hasValue(),
          {'path': dyn('spec.' + k), 'template': variables.spec[k]})
        + variables.patches + variables.patchedJobs + (variables.typeFault == '' ? variables.groupJobs : [])
    # One that is not whole is merged into a runtime's, which may supply what it lacks.
    - name: podTemplates
      expression: |-
        has(variables.job.template) ?
          [{'path': dyn('spec.jobTemplate.spec.template'), 'template': variables.job.template, 'whole': dyn(true)}] :
        variables.typedPods + variables.patchedJobs.map(j, j.template.?spec.template.hasValue(),
          {'path': dyn(j.path + '.spec.template'), 'template': j.template.spec.template, 'whole': dyn(false)})
    - name: pods
      expression: |-
        variables.podTemplates.map(t, has(t.template.spec), {
          'path': dyn(t.path + '.spec'), 'spec': t.template.spec, 'whole': t.whole,
          'volumes': dyn(t.template.spec.?volumes.orValue([]).map(v, v.name))})
    # A list for each pod. `trial` says whether a container gets the trial's variables.
    - name: containers
      expression: |-
        variables.pods.map(p, ['containers', 'initContainers'].map(k, p.spec[?k].orValue([]).map(c, {
          'path': dyn('%s.%s[%s]'.format([p.path, k, c.name])), 'spec': c, 'pod': dyn(p),
          'init': dyn(k == 'initContainers'), 'trial': dyn(p.whole || c.name == 'node')}))).map(l, l[0] + l[1])
    # The containers, and the parts of a TrainJob that have a container's command, env or resources.
    - name: programs
      expression: |-
        !has(variables.trainJob.runtimeRef) ? variables.containers : variables.containers + [
          ['trainer'].map(k, k in variables.trainJob,
            {'path': dyn('spec.trainJobTemplate.spec.' + k), 'spec': variables.trainJob[k], 'trial': dyn(true)})
          + variables.trainJob.?initializer.orValue({}).map(k,
            {'path': dyn('spec.trainJobTemplate.spec.initializer.' + k), 'spec': variables.trainJob.initializer[k], 'trial': dyn(false)})]
    - name: metadata
      expression: |-
        (variables.owners + variables.podTemplates).map(t, has(t.template.metadata),
          {'path': dyn(t.path + '.metadata'), 'spec': t.template.metadata, 'onPod': dyn(has(t.whole))})
    - name: labels
      expression: |-
        variables.metadata.map(m, has(m.spec.labels), {'path': dyn(m.path + '.labels'), 'entries': m.spec.labels})
        + variables.pods.map(p, has(p.spec.nodeSelector), {'path': dyn(p.path + '.nodeSelector'), 'entries': p.spec.nodeSelector})
        + variables.spec.?workloadTemplate.reporter.matchLabels.optMap(labels,
          [{'path': dyn('spec.workloadTemplate.reporter.matchLabels'), 'entries': dyn(labels)}]).orValue([])
    - name: resources
      expression: |-
        variables.programs.map(l,
          l.map(c, has(c.spec.resources), {'path': dyn(c.path + '.resources'), 'spec': c.spec.resources})
          + l.map(c, has(c.spec.resourcesPerNode), {'path': dyn(c.path + '.resourcesPerNode'), 'spec': c.spec.resourcesPerNode}))
        + [variables.pods.map(p, has(p.spec.resources), {'path': dyn(p.path + '.resources'), 'spec': p.spec.resources})]
    # For each program, the text of its fields. The separator closes a $( that an item leaves open.
    - name: texts
      expression: |-
        !variables.printed.contains('$') && !variables.printed.contains(r'\x00') ? [] : variables.programs.map(l, l.map(c, {
          'path': c.path, 'trial': c.trial, 'envFrom': dyn(has(c.spec.envFrom)),
          'env': dyn(c.spec.?env.orValue([]).map(e, e.name)),
          'fields': dyn({
            ?'command': c.spec.?command.optMap(items, (items + ['']).join(' )')),
            ?'args': c.spec.?args.optMap(items, (items + ['']).join(' )')),
            ?'env': c.spec.?env.optMap(env, (env.map(e, has(e.value), e.value) + ['']).join(' )')),
            ?'volumeMounts': c.spec.?volumeMounts.optMap(mounts, (mounts.map(m, has(m.subPathExpr), m.subPathExpr) + ['']).join(' )')),
            ?'storageUri': c.spec.?storageUri.optMap(s, string(s)),
            ?'image': c.spec.?image.optMap(s, string(s)),
            ?'workingDir': c.spec.?workingDir.optMap(s, string(s))})}))
    # Read as the kubelet reads them: $$ is a plain $, and a reference runs from $( to the next ).
    - name: references
      expression: |-
        variables.texts.map(l, l.map(t, t.fields.map(f, {'text': dyn(t), 'field': dyn(f),
          'found': dyn(t.fields[f].replace('$$', ' ').findAll(r'\$\([^)]*\)', 8192 / size(l)))})))
    - name: alwaysSet
      expression: |-
        dyn(variables.spec.parameters.map(p, !has(p.when) || has(p.when.otherwise), '$(KUBEFLOW_TRAINER_OPT_' + p.name + ')')
          + ['$(OPTJOB_TRIAL_NAME)', '$(OPTJOB_TRIAL_INDEX)']
          + (variables.spec.?searchAlgorithm.pbt.hasValue() ? ['$(OPTJOB_PARENT_TRIAL_NAME)'] : []))
    - name: unprefixed
      expression: dyn(variables.spec.parameters.map(p, '$(' + p.name + ')'))
    # The references that are meant for the trial's variables, and would stay as they are.
    - name: strayReferences
      expression: |-
        variables.references.map(l, l.map(fields, fields.map(f, size(f.found) > 0, {'at': dyn(f), 'found': dyn(
          [f.text.trial && !(f.field in ['image', 'workingDir'])].map(expands, f.found.filter(r,
            !(expands && r in variables.alwaysSet)
            && (r in variables.unprefixed ? !f.text.envFrom :
              (r.contains('$(KUBEFLOW_TRAINER_OPT_') || r.contains('$(OPTJOB_')) && !r.matches(r'^\$\(\w+='))
            && !(r.substring(2, size(r) - 1) in f.text.env)))[0])})))
    - name: divisors
      expression: |-
        {true: [0.0, 0.001, 1.0],
         false: [0.0, 1.0, 1e3, 1e6, 1e9, 1e12, 1e15, 1e18,
           1024.0, 1048576.0, 1073741824.0, 1099511627776.0, 1125899906842624.0, 1152921504606846976.0]}

    # The faults.
    - name: labelFault
      expression: |-
        ([''] + variables.labels.map(m, ([''] + m.entries.map(k,
          size(k) > 317 || format.qualifiedName().validate(k).hasValue() ?
            '%s: %s is not a label key; use up to 63 letters, digits, "-", "_" and ".", after an optional prefix such as example.com/'
              .format([m.path, strings.quote(k)]) :
          size(m.entries[k]) > 63 || format.labelValue().validate(m.entries[k]).hasValue() ? m.path + '[' + k + ']: ' + (
            m.entries[k].contains('$') ? 'nothing expands a reference or a placeholder such as ${trialParameters.x} in a label; use a fixed value' :
            'a label value has up to 63 letters, digits, "-", "_" and ".", and a letter or digit at each end; change it, or use an annotation') :
          '')).max())).max()
    - name: ownedKeyFault
      expression: |-
        ([''] + variables.metadata.map(m, ([''] + m.spec.?labels.orValue({}).map(k,
          k == 'trainer.kubeflow.org/optimization-job' && m.spec.labels[k] != object.metadata.name ?
            "%s.labels[%s]: the controller sets this label to the job's name; remove it".format([m.path, k]) :
          m.onPod && k in ['job-name', 'controller-uid', 'batch.kubernetes.io/job-name', 'batch.kubernetes.io/controller-uid',
              'batch.kubernetes.io/job-completion-index'] ?
            "%s.labels[%s]: Kubernetes sets this label on a Job's pods; remove it".format([m.path, k]) :
          k.startsWith('jobset.sigs.k8s.io/') ? '%s.labels[%s]: JobSet sets this label; remove it'.format([m.path, k]) : '')
          + ['argocd.argoproj.io/tracking-id', 'argocd.argoproj.io/installation-id'].map(k, m.spec.?annotations[?k].hasValue(),
            "%s.annotations[%s]: Argo CD marks its own resources with this, and a trial is the job's; remove it".format([m.path, k]))
        ).max())).max()
    - name: annotationFault
      expression: |-
        ([''] + variables.metadata.map(m, has(m.spec.annotations),
          m.spec.annotations.map(k, size(k) + size(bytes(m.spec.annotations[k]))).sum() > 262144 ?
            m.path + '.annotations: annotations hold 256 KiB in all; move long text to a ConfigMap' :
          ([''] + m.spec.annotations.map(k, size(k) > 317 || format.qualifiedName().validate(k.lowerAscii()).hasValue(),
            '%s.annotations: %s is not an annotation key; use up to 63 letters, digits, "-", "_" and ".", after an optional prefix such as example.com/'
              .format([m.path, strings.quote(k)]))).max())).max()
    - name: envFault
      expression: |-
        ([''] + variables.programs.map(l, ([''] + l.map(c, has(c.spec.env), ([''] + c.spec.env.map(e,
          e.name.startsWith('KUBEFLOW_TRAINER_OPT_') || e.name in ['OPTJOB_TRIAL_NAME', 'OPTJOB_TRIAL_INDEX', 'OPTJOB_PARENT_TRIAL_NAME'] ?
            "%s.env[%s]: the controller owns KUBEFLOW_TRAINER_OPT_*, OPTJOB_TRIAL_NAME, OPTJOB_TRIAL_INDEX and OPTJOB_PARENT_TRIAL_NAME; remove or rename it"
              .format([c.path, e.name]) :
          !e.name.matches('^[ -<>-~]+$') ?
            '%s.env: %s cannot name a variable; use printable ASCII without "="'.format([c.path, strings.quote(e.name)]) :
          '')).max())).max())).max()
    - name: envSourceFault
      expression: |-
        ([''] + variables.programs.map(l, ([''] + l.map(c, has(c.spec.env) || has(c.spec.envFrom), (['']
          + c.spec.?env.orValue([]).map(e, has(e.valueFrom),
            e.?value.orValue('') != '' ? '%s.env[%s]: value and valueFrom exclude each other; remove one'.format([c.path, e.name]) :
            size(e.valueFrom) != 1 ? '%s.env[%s].valueFrom: set exactly one source, such as secretKeyRef'.format([c.path, e.name]) :
            has(e.valueFrom.fieldRef) ? (e.valueFrom.fieldRef.fieldPath in ['metadata.name', 'metadata.namespace', 'metadata.uid', 'spec.nodeName',
                'spec.host', 'spec.serviceAccountName', 'status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs']
              || e.valueFrom.fieldRef.fieldPath.matches(r"^metadata\.(labels|annotations)\['\w[-\w./]*'\]$") ? '' :
              "%s.env[%s].valueFrom.fieldRef.fieldPath: a variable cannot read this field; use one such as metadata.name, status.podIP or metadata.labels['key']"
                .format([c.path, e.name])) :
            has(e.valueFrom.resourceFieldRef) ? [e.valueFrom.resourceFieldRef].map(r,
              !r.resource.matches(r'^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$') ?
                '%s.env[%s].valueFrom.resourceFieldRef.resource: use one such as limits.cpu or requests.memory'.format([c.path, e.name]) :
              has(r.divisor) && !(isQuantity(string(r.divisor))
                  && quantity(string(r.divisor)).asApproximateFloat() in variables.divisors[r.resource.endsWith('cpu')]) ?
                '%s.env[%s].valueFrom.resourceFieldRef.divisor: use 1 or 1m for cpu, and one unit such as 1Mi for bytes'.format([c.path, e.name]) :
              '')[0] :
            e.valueFrom.exists(k, k != 'fileKeyRef' && !(e.valueFrom[k].name.matches('^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$')
                && e.valueFrom[k].key.matches(r'^\.?[-\w][-.\w]*$'))) ?
              '%s.env[%s].valueFrom: give a name in lowercase, and a key of letters, digits, "-", "_" and "."'.format([c.path, e.name]) : '')
          + c.spec.?envFrom.orValue([]).map(s,
            has(s.configMapRef) == has(s.secretRef) || s.?configMapRef.or(s.?secretRef).value().name == '',
            c.path + '.envFrom: give each entry either a configMapRef or a secretRef, with a name')
        ).max())).max())).max()
    - name: textFault
      expression: |-
        ([''] + variables.texts.map(l, ([''] + l.map(t, ([''] + t.fields.map(f,
          t.fields[f].contains('${trialParameters.') ?
            "%s.%s: nothing replaces Katib's ${trialParameters.name}; write $(KUBEFLOW_TRAINER_OPT_name) in command, args or env".format([t.path, f]) :
          t.fields[f].contains('${trialSpec.') ?
            "%s.%s: nothing replaces Katib's ${trialSpec.Name} and its like; write $(OPTJOB_TRIAL_NAME) in command, args or env".format([t.path, f]) :
          t.fields[f].contains('\x00') ? '%s.%s: a program cannot be given a NUL; remove it'.format([t.path, f]) :
          '')).max())).max())).max()
    - name: referenceFault
      expression: |-
        ([''] + variables.strayReferences.map(l, ([''] + l.map(fields, ([''] + fields.map(s, size(s.found) > 0, [s.found[0]].map(r,
          '%s.%s: %s '.format([s.at.text.path, s.at.field, r.substring(r.lastIndexOf('$(')).find(r'^\S{1,99}')]) + (
          s.at.field in ['image', 'workingDir'] ? 'is not expanded in this field; use a fixed value, and read the variable in command, args or env' :
          !s.at.text.trial ? "is not set here, as only the trainer gets the trial's variables; use a fixed value, or move the work to the trainer" :
          r.lastIndexOf('$(') > 0 ? 'is not expanded inside another $(...); write ${NAME} for the shell to read, or start the outer one with $$(' :
          r == '$(OPTJOB_PARENT_TRIAL_NAME)' ? 'is set only under pbt; remove it, or set searchAlgorithm.pbt' :
          r in variables.unprefixed ?
            'names a parameter, not its variable; write %s, or $%s for a shell command'.format([r.replace('$(', '$(KUBEFLOW_TRAINER_OPT_'), r]) :
          r.replace('KUBEFLOW_TRAINER_OPT_', '', 1) in variables.unprefixed ?
            'is unset in trials where its `when` does not hold; give the parameter when.otherwise, or read the variable in the program' :
          'names no variable of the trial and would stay as text; spell a parameter as in spec.parameters, or use OPTJOB_TRIAL_NAME or OPTJOB_TRIAL_INDEX'
        ))[0])).max())).max())).max()
    - name: quantityFault
      expression: |-
        ([''] + (variables.resources + [variables.pods.map(p, has(p.spec.overhead), {'path': p.path, 'spec': dyn({'overhead': p.spec.overhead})})]).map(l,
          ([''] + l.map(r, ([''] + r.spec.map(k, k != 'claims', ([''] + r.spec[k].map(name, [string(r.spec[k][name])].map(q,
            !isQuantity(q) || q.startsWith('-') ?
              '%s.%s[%s]: %s is not a quantity of 0 or more; write it like 2, 500m or 4Gi'.format([r.path, k, name, strings.quote(q)]) :
            name in ['memory', 'ephemeral-storage'] ? (
              (q.endsWith('m') || k == 'limits' && name == 'memory') && [quantity(q).asApproximateFloat()].all(n, n > 0.0 && n < 1e6) ?
                '%s.%s[%s]: %s is less than a megabyte, as m means thousandths; use a unit such as Mi or Gi'.format([r.path, k, name, q]) : '') :
            name == 'cpu' ? '' :
            (name.startsWith('hugepages-') ? !isQuantity(name.substring(10)) :
              !name.contains('/') || name.startsWith('requests.') || format.qualifiedName().validate(name).hasValue()) ?
              '%s.%s[%s]: no such resource; use cpu, memory, ephemeral-storage, hugepages-2Mi or a full name such as nvidia.com/gpu'.format([r.path, k, name]) :
            name.startsWith('hugepages-') && [quantity(q).asApproximateFloat() / quantity(name.substring(10)).asApproximateFloat()]
                .all(pages, !(pages < 1e15) || double(int(pages)) != pages) ?
              '%s.%s[%s]: %s is not a whole number of pages; round it'.format([r.path, k, name, q]) :
            name.contains('/') && !name.contains('kubernetes.io/')
                && [quantity(q).asApproximateFloat()].all(n, n < 1e15 && int(n * 1000.0 + 0.5) % 1000 != 0) ?
              '%s.%s[%s]: this resource cannot be divided; use a whole number instead of %s'.format([r.path, k, name, q]) :
            '')[0])).max())).max())).max())).max()
    - name: limitFault
      expression: |-
        variables.quantityFault != '' ? '' :
        ([''] + variables.resources.map(l, ([''] + l.map(r, has(r.spec.requests), ([''] + r.spec.requests.map(name,
          [r.spec.?limits[?name].optMap(limit, quantity(string(r.spec.requests[name])).compareTo(quantity(string(dyn(limit)))))].map(order,
            (name.startsWith('hugepages-') || name.contains('/') && !name.contains('kubernetes.io/')) && order.orValue(1) != 0 ?
              '%s.requests[%s]: this resource needs a limit that equals its request; set it under limits only'.format([r.path, name]) :
            order.orValue(0) > 0 ?
              '%s.requests[%s]: the request is above the limit of %s; lower the request or raise the limit'.format([r.path, name, r.spec.limits[name]]) :
            '')[0])).max())).max())).max()
    - name: containerFault
      expression: |-
        ([''] + variables.containers.map(l, ([''] + l.map(c,
          size(c.spec.name) > 63 || format.dns1123Label().validate(c.spec.name).hasValue() ?
            c.path + '.name: use up to 63 lowercase letters, digits and "-", with a letter or digit at each end' :
          c.init && c.pod.spec.?containers.orValue([]).exists(other, other.name == c.spec.name) ?
            c.path + '.name: a container has the same name; rename one of them' :
          !c.pod.whole ? (!c.init && c.spec.name in ['node', 'dataset-initializer', 'model-initializer'] && size(c.spec.?env.orValue([])) > 0 ?
            c.path + '.env: Trainer refuses a patch of these variables; set them in trainer.env or in the env of the initializer' : '') :
          !c.spec.?image.orValue('').matches(r'^\S+$') ? c.path + '.image: name an image, without spaces' :
          !(c.spec.?imagePullPolicy.orValue('') in ['', 'Always', 'IfNotPresent', 'Never']) ?
            c.path + '.imagePullPolicy: use Always, IfNotPresent or Never' :
          !(c.spec.?terminationMessagePolicy.orValue('') in ['', 'File', 'FallbackToLogsOnError']) ?
            c.path + '.terminationMessagePolicy: use File or FallbackToLogsOnError' :
          has(c.spec.restartPolicy) && !(c.spec.restartPolicy in ['Never', 'OnFailure'] || c.init && c.spec.restartPolicy == 'Always') ?
            c.path + '.restartPolicy: remove it, or set Always on an init container to make that a sidecar' :
          c.init && c.spec.?restartPolicy.orValue('') != 'Always'
              && ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'].exists(k, k in c.spec) ?
            c.path + ': an init container has no probes or lifecycle hooks; remove them, or set restartPolicy: Always for a sidecar' :
          c.spec.?resources.limits.orValue({}).exists(name, name.startsWith('hugepages-'))
              && !c.spec.resources.exists(k, 'cpu' in c.spec.resources[k] || 'memory' in c.spec.resources[k]) ?
            c.path + '.resources: huge pages need cpu or memory beside them; add one' :
          c.spec.?resources.claims.orValue([]).exists(claim, !c.pod.spec.?resourceClaims.orValue([]).exists(own, own.name == claim.name)) ?
            c.path + ".resources.claims: each name must be in the pod's resourceClaims; add it there" :
          has(c.spec.securityContext) && [c.spec.securityContext].exists(s, ['runAsUser', 'runAsGroup'].exists(k, k in s && s[k] < 0)
              || s.?privileged.orValue(false) && !s.?allowPrivilegeEscalation.orValue(true)) ?
            c.path + '.securityContext: use IDs of 0 or more, and do not combine privileged with allowPrivilegeEscalation: false' :
          !has(c.spec.livenessProbe) && !has(c.spec.readinessProbe) && !has(c.spec.startupProbe) ? '' :
          ['livenessProbe', 'readinessProbe', 'startupProbe'].map(k, k in c.spec,
            !['exec', 'httpGet', 'tcpSocket', 'grpc'].exists_one(handler, handler in c.spec[k]) ?
              '%s.%s: set exactly one of exec, httpGet, tcpSocket and grpc'.format([c.path, k]) :
            [c.spec[k].?httpGet.port.or(c.spec[k].?tcpSocket.port).or(c.spec[k].?grpc.port).orValue(dyn(1))].exists(port,
                type(port) == int ? port < 1 || port > 65535 : !port.matches('^[-a-z0-9]*[a-z][-a-z0-9]*$')) ?
              "%s.%s: set port to a number from 1 to 65535, without quotes, or to a port's name".format([c.path, k]) :
            c.spec[k].exists(f, type(c.spec[k][f]) == int && c.spec[k][f] < 0) ?
              '%s.%s: seconds and thresholds cannot be negative; use 0 or more'.format([c.path, k]) :
            k != 'readinessProbe' && c.spec[k].?successThreshold.orValue(1) > 1 ?
              '%s.%s.successThreshold: only a readinessProbe may have more than 1; remove it'.format([c.path, k]) : '').max()
        )).max())).max()
    - name: portFault
      expression: |-
        ([''] + variables.containers.map(l, ([''] + l.map(c, has(c.spec.ports), ([''] + c.spec.ports.map(p,
          p.containerPort < 1 || p.containerPort > 65535 || p.?hostPort.orValue(0) < 0 || p.?hostPort.orValue(0) > 65535 ?
            c.path + '.ports: use port numbers from 1 to 65535' :
          !(p.?protocol.orValue('') in ['', 'TCP', 'UDP', 'SCTP']) ? c.path + '.ports: set protocol to TCP, UDP or SCTP' :
          c.pod.spec.?hostNetwork.orValue(false) && !c.init && p.?hostPort.orValue(0) != 0 && p.hostPort != p.containerPort ?
            c.path + '.ports: with hostNetwork, hostPort must equal containerPort; remove hostPort' :
          p.?name.orValue('') != '' && !(size(p.name) <= 15 && p.name.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && p.name.matches('[a-z]')
              && c.spec.ports.exists_one(other, other.?name == p.?name)) ?
            '%s.ports: %s cannot name a port; use up to 15 lowercase letters, digits and "-", and each name once'.format([c.path, strings.quote(p.name)]) :
          '')).max())).max())).max()
    - name: mountFault
      expression: |-
        ([''] + variables.containers.map(l, ([''] + l.map(c, has(c.spec.volumeMounts) || has(c.spec.volumeDevices), (['']
          + (c.pod.whole ? ['volumeMounts', 'volumeDevices'] : []).map(k, ([''] + c.spec[?k].orValue([]).map(m, !(m.name in c.pod.volumes),
            '%s.%s: the pod has no volume %s; add it to volumes, or correct the name'.format([c.path, k, strings.quote(m.name)]))).max())
          + c.spec.?volumeMounts.orValue([]).map(m,
            m.mountPath == '' || !c.pod.whole && !c.spec.volumeMounts.exists_one(other, other.mountPath == m.mountPath) ?
              '%s.volumeMounts[%s].mountPath: give each mount a path of its own'.format([c.path, m.name]) :
            size(m) == 2 && !m.mountPath.contains('$') ? '' :
            (m.mountPath + m.?subPath.orValue('')).matches(r'\$(\(KUBEFLOW_TRAINER_OPT_|\(OPTJOB_|\{trial(Parameters|Spec)\.)') ?
              '%s.volumeMounts[%s]: nothing is expanded in mountPath or subPath; use $(...) in subPathExpr'.format([c.path, m.name]) :
            [m.?subPath.orValue(''), m.?subPathExpr.orValue('')].all(s, s != '')
                || (m.?subPath.orValue('') + m.?subPathExpr.orValue('')).matches(r'^/|(^|/)\.\.(/|$)') ?
              '%s.volumeMounts[%s]: set only one of subPath and subPathExpr, to a relative path without ".."'.format([c.path, m.name]) :
            !(m.?mountPropagation.orValue('None') in ['None', 'HostToContainer']
                || m.mountPropagation == 'Bidirectional' && c.spec.?securityContext.privileged.orValue(!c.pod.whole)) ?
              '%s.volumeMounts[%s].mountPropagation: use None or HostToContainer, or Bidirectional in a privileged container'.format([c.path, m.name]) :
            '')
        ).max())).max())).max()
    - name: volumeFault
      expression: |-
        ([''] + variables.pods.map(p, has(p.spec.volumes), ([''] + p.spec.volumes.map(v, [
          size(v.name) > 63 || format.dns1123Label().validate(v.name).hasValue() ?
            '.name: use up to 63 lowercase letters, digits and "-", with a letter or digit at each end' :
          size(v) > 2 ? ': a volume has one source; remove the others' :
          '%s'.format([v]).matches(r'\$(\(KUBEFLOW_TRAINER_OPT_|\(OPTJOB_|\{trial(Parameters|Spec)\.)') ?
            ': nothing is expanded in a volume; use a fixed one, and $(...) in the subPathExpr of its mount' :
          p.whole && (v.?persistentVolumeClaim.claimName.or(v.?configMap.name).or(v.?hostPath.path).orValue('set') == ''
              || has(v.secret) && v.secret.?secretName.orValue('') == '') ?
            ': say what to mount, with claimName, name, secretName or path' :
          has(v.hostPath) && '..' in v.hostPath.path.split('/') ? '.hostPath.path: write the path without ".."' :
          ([v.?emptyDir.sizeLimit.orValue(0)] + ['requests', 'limits'].map(k, v.?ephemeral.volumeClaimTemplate.spec.resources[?k].orValue({})))
            .exists(x, (type(x) == map ? x.map(name, x[name]) : [x]).exists(q, !isQuantity(string(q)) || string(q).startsWith('-'))) ?
            ': a size is not a quantity of 0 or more; write it like 10Gi' :
          ([v] + v.?projected.sources.orValue([])).exists(s, s.?downwardAPI.items.orValue([]).exists(i,
              i.?resourceFieldRef.divisor.hasValue() && !(isQuantity(string(i.resourceFieldRef.divisor))
                && quantity(string(i.resourceFieldRef.divisor)).asApproximateFloat() in variables.divisors[i.resourceFieldRef.resource.endsWith('cpu')]))) ?
            ': set each divisor to 1 or 1m for cpu, and to one unit such as 1Mi for bytes' :
          ''].map(fault, fault == '' ? '' : '%s.volumes[%s]%s'.format([p.path, v.name, fault]))[0])).max())).max()
    # By the fields that are set, which in most pods are few.
    - name: podFault
      expression: |-
        ([''] + variables.pods.map(p, ([''] + p.spec.map(k, k != 'containers', [p.spec[k]].map(v,
          k in ['serviceAccountName', 'serviceAccount', 'priorityClassName', 'runtimeClassName', 'nodeName'] || k == 'schedulerName' && !p.whole ? (
            (v != '' || k == 'runtimeClassName') && (size(v) > 253 || format.dns1123Subdomain().validate(v).hasValue()) ?
              'use up to 253 lowercase letters, digits, "-" and ".", with a letter or digit at each end' : '') :
          k in ['hostname', 'subdomain'] ? (v != '' && (size(v) > 63 || format.dns1123Label().validate(v).hasValue()) ?
            'use up to 63 lowercase letters, digits and "-", with a letter or digit at each end' : '') :
          k == 'ephemeralContainers' && size(v) > 0 ? 'a pod cannot start with these; use containers or initContainers' :
          k == 'activeDeadlineSeconds' && (v < 1 || v > 2147483647) ? 'use 1 to 2147483647 seconds, or leave it out' :
          k == 'dnsPolicy' && !(v in ['', 'ClusterFirst', 'ClusterFirstWithHostNet', 'Default']
              || v == 'None' && size(p.spec.?dnsConfig.nameservers.orValue([])) > 0) ?
            'use ClusterFirst, ClusterFirstWithHostNet or Default, or None with dnsConfig.nameservers' :
          k == 'preemptionPolicy' && !(v in ['PreemptLowerPriority', 'Never']) ? 'use PreemptLowerPriority or Never' :
          k == 'securityContext' && ['runAsUser', 'runAsGroup', 'fsGroup'].exists(id, id in v && v[id] < 0) ? 'use IDs of 0 or more' :
          k == 'os' && !(v.name in ['linux', 'windows']) ? 'set name to linux or windows' :
          k == 'resourceClaims' && v.exists(c, size(c) > 2 || p.whole && size(c) < 2 || format.dns1123Label().validate(c.name).hasValue()) ?
            'give each a name of lowercase letters, digits and "-", and one of resourceClaimName and resourceClaimTemplateName' :
          k == 'topologySpreadConstraints'
              && v.exists(c, c.maxSkew < 1 || c.topologyKey == '' || !(c.whenUnsatisfiable in ['DoNotSchedule', 'ScheduleAnyway'])) ?
            'give each a maxSkew of 1 or more, a topologyKey, and DoNotSchedule or ScheduleAnyway' :
          k == 'affinity' && v.?nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.orValue([]).exists(t, t.weight < 1 || t.weight > 100) ?
            'give each preferred term a weight from 1 to 100' :
          k == 'affinity' && (v.?nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.orValue([]).map(t, t.preference)
              + v.?nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.orValue([])).exists(t,
              t.?matchExpressions.orValue([]).exists(e, format.qualifiedName().validate(e.key).hasValue() || !(e.operator in
                [['Exists', 'DoesNotExist'], ['In', 'NotIn', 'Gt', 'Lt']][?size(e.?values.orValue([]))].orValue(['In', 'NotIn'])))) ?
            'give each node expression a label key, and In or NotIn with values, Gt or Lt with one, or Exists or DoesNotExist with none' :
          k == 'tolerations' ? ([''] + v.map(t,
            !(t.?operator.orValue('') in ['', 'Equal', 'Exists', 'Lt', 'Gt']) ? 'set operator to Equal or Exists' :
            !(t.?effect.orValue('') in ['', 'NoSchedule', 'PreferNoSchedule', 'NoExecute']) ? 'set effect to NoSchedule, PreferNoSchedule or NoExecute' :
            has(t.tolerationSeconds) && t.?effect.orValue('') != 'NoExecute' ? 'tolerationSeconds needs effect NoExecute; set that, or remove it' :
            (t.?key.orValue('') == '' ? t.?operator.orValue('') != 'Exists' : format.qualifiedName().validate(t.key).hasValue()) ?
              'give each a key such as nvidia.com/gpu, or no key and operator Exists' :
            t.?value.orValue('') != '' && (t.?operator.orValue('') == 'Exists' || format.labelValue().validate(t.value).hasValue()) ?
              'a value has up to 63 letters, digits, "-", "_" and ".", and operator Exists takes none; change or remove it' : '')).max() :
          '').map(fault, fault == '' ? '' : '%s.%s: %s'.format([p.path, k, fault]))[0])).max())).max()
    - name: jobFault
      expression: |-
        has(variables.job.managedBy) && (size(variables.job.managedBy) > 63
            || !variables.job.managedBy.matches(r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[-\w/.~%!$&'()*+,;=:]+$")) ?
          'spec.jobTemplate.spec.managedBy: use a path of up to 63 characters under a domain, such as kueue.x-k8s.io/multikueue, or leave it out' :
        !has(variables.job.podFailurePolicy) && !has(variables.job.successPolicy) ? '' : ([''] + (
          variables.job.?podFailurePolicy.rules.orValue([]).map(r,
            !(r.action in ['FailJob', 'Ignore', 'Count'] || r.action == 'FailIndex' && has(variables.job.backoffLimitPerIndex)) ?
              'set action to FailJob, Ignore or Count, or to FailIndex with backoffLimitPerIndex' :
            has(r.onExitCodes) == (size(r.?onPodConditions.orValue([])) > 0) ? 'give each rule exactly one of onExitCodes and onPodConditions' :
            !has(r.onExitCodes) ? (size(r.onPodConditions) > 20 || r.onPodConditions.exists(c,
                format.qualifiedName().validate(c.type).hasValue() || !(c.?status.orValue('') in ['', 'True', 'False', 'Unknown'])) ?
              'list up to 20 conditions, each with a type such as DisruptionTarget and a status of "True", "False" or "Unknown"' : '') :
            !(r.onExitCodes.operator in ['In', 'NotIn']) ? 'set onExitCodes.operator to In or NotIn' :
            has(r.onExitCodes.containerName) && !variables.containers[0].exists(c, c.spec.name == r.onExitCodes.containerName) ?
              'onExitCodes.containerName is no container of the pod; correct it, or leave it out for all' :
            [r.onExitCodes.values].exists(codes, size(codes) == 0 || size(codes) > 255 || r.onExitCodes.operator == 'In' && 0 in codes
                || !codes.map(n, int(n)).isSorted() || codes.exists(n, codes.indexOf(n) != codes.lastIndexOf(n))) ?
              'list 1 to 255 exit codes in rising order, each once, and without 0 for operator In' : ''
          ).map(fault, fault != '', 'spec.jobTemplate.spec.podFailurePolicy.rules: ' + fault)
          + variables.job.?successPolicy.rules.orValue([]).map(r,
            size(r) == 0 ? 'give each rule succeededIndexes, succeededCount or both' :
            !r.?succeededIndexes.orValue('').matches(r'^(\d{1,10}(-\d{1,10})?(,\d{1,10}(-\d{1,10})?)*)?$') ? 'write succeededIndexes like "0,2-4"' :
            [r.?succeededIndexes.orValue('').findAll(r'\d+').map(n, int(n))].exists(ends,
                !ends.isSorted() || ends.exists(n, n >= variables.job.?completions.orValue(1) || ends.indexOf(n) != ends.lastIndexOf(n))) ?
              'list succeededIndexes in rising order, each once and below completions' :
            r.?succeededCount.orValue(0) < 0 || r.?succeededCount.orValue(0) > (!has(r.succeededIndexes) ? variables.job.?completions.orValue(1) :
                r.succeededIndexes.findAll('[^,]+').map(span, span.split('-').map(n, int(n))).map(ends, ends.max() - ends.min() + 1).sum()) ?
              'succeededCount cannot be reached; use 0 up to the number of indexes' : ''
          ).map(fault, fault != '', 'spec.jobTemplate.spec.successPolicy.rules: ' + fault))).max()
    - name: groupFault
      expression: |-
        variables.groupsField == '' || variables.typeFault != '' ? '' :
        size(variables.groups) == 0 ?
          'spec.workloadTemplate.spec.%s: a trial needs something to run; add an entry with a pod template'.format([variables.groupsField]) :
        ([''] + variables.groupPods.map(t,
          size(t.template.?spec.containers.orValue([])) == 0 ? t.path + ': a trial needs something to run; add a container under spec.containers' :
          ([''] + ['containers', 'initContainers', 'volumes'].map(k, [t.template.spec[?k].orValue([]).map(item, item.name)].exists(names,
              names.exists(name, names.indexOf(name) != names.lastIndexOf(name))),
            '%s.spec.%s: two have the same name; rename one of them'.format([t.path, k]))).max())
        + variables.groups.map(g, ['replicas', 'minReplicas', 'maxReplicas', 'numOfHosts'].exists(k, g.spec[?k].orValue(0) < 0)
            || ['parallelism', 'completions'].exists(k, g.spec.?template.spec[?k].orValue(0) < 0),
          g.path + ': a number of pods cannot be negative; use 0 or more')).max()
    # KubeRay adds the container that submits a job. MPIJob v2beta1 never cleans up its launcher, nor RayJob its submitter's own pod.
    - name: logFault
      expression: |-
        size(variables.typedPods) == 0 || variables.groupFault != '' ? '' : [variables.spec.workloadTemplate].map(t,
          variables.spec.?metrics.container.hasValue() && !(t.kind == 'RayJob' && variables.spec.metrics.container == 'ray-job-submitter')
              && !variables.containers.exists(l, l.exists(c, c.spec.name == variables.spec.metrics.container)) ?
            'spec.metrics.container: no pod of the template has a container %s; correct the name'.format([variables.spec.metrics.container]) :
          t.kind == 'RayJob' && !has(t.reporter) && t.spec.?submissionMode.orValue('K8sJobMode') != 'K8sJobMode' ?
            'spec.workloadTemplate.reporter: only K8sJobMode has a submitter pod to report; set reporter.matchLabels, or remove submissionMode' :
          ([''] + ([{'path': dyn('spec.workloadTemplate.spec.runPolicy'), 'spec': t.spec.?runPolicy.orValue({})}]
              + (t.kind == 'JobSet' ? [{'path': dyn('spec.workloadTemplate.spec'), 'spec': t.spec}] : [])
              + variables.groupJobs.map(j, {'path': dyn(j.path + '.spec'), 'spec': j.template.spec})
            ).map(s, s.spec.?ttlSecondsAfterFinished.orValue(60) < 60,
              s.path + '.ttlSecondsAfterFinished: the pod would be gone before its log is read; set it to 60 or more, or use retainTrials instead')
            + ['', '.runPolicy'].map(at,
              (at == '' ? t.spec : t.spec.?runPolicy.orValue({})).?cleanPodPolicy.orValue('') == 'All' && (t.apiVersion != 'kubeflow.org/v2beta1' || has(t.reporter)),
              'spec.workloadTemplate.spec%s.cleanPodPolicy: the pod would be gone before its log is read; use Running or None'.format([at]))
            + (t.kind == 'RayJob' && t.spec.?ttlSecondsAfterFinished.orValue(0) < 60 && (
                '%s'.format([[t.spec.?deletionStrategy.orValue(''), t.spec.?deletionPolicy.orValue('')]]).contains('DeleteSelf')
                || t.spec.?shutdownAfterJobFinishes.orValue(false) && has(t.reporter)) ?
              ['spec.workloadTemplate.spec.ttlSecondsAfterFinished: the pod would be gone before its log is read; set it to 60 or more'] : [])
          ).max())[0]
    # All that can be said of an unknown kind's spec, and of what lies outside a known kind's pods.
    - name: printedFault
      expression: |-
        size(variables.workload) == 0 || !variables.printed.contains('$') ? '' : ['%s'.format([variables.workload])].map(text,
          text.contains('${trialParameters.') || text.contains('${trialSpec.') ?
            "spec.workloadTemplate.spec: nothing replaces Katib's %s; write $(KUBEFLOW_TRAINER_OPT_name) or $(OPTJOB_TRIAL_NAME) in a container's command, args or env"
              .format([text.find(r'\$\{trial(Parameters|Spec)\.[-\w.]{0,99}\}?')]) :
          text.replace('$$', ' ').findAll(r'\$\((KUBEFLOW_TRAINER_OPT_\w{0,99}|OPTJOB_PARENT_TRIAL_NAME)\)', 2048).map(r, !(r in variables.alwaysSet),
            'spec.workloadTemplate.spec: %s is not a variable that every trial has, and would stay as text; %s'.format([r,
              r.startsWith('$(OPTJOB_') ? 'remove it, or set searchAlgorithm.pbt' :
              'spell a parameter as in spec.parameters, and give a conditional one when.otherwise']))[?0].orValue(''))[0]

  validations:
    - expression: variables.fits
      message: "spec: the spec and the history must fit in 1,500,000 bytes; move long text to a ConfigMap or an image, or lower numTrials"
      messageExpression: |-
        variables.fits ? '' : variables.specBytes + variables.recordBytes > 1500000 ?
          'spec: its %d bytes leave no room for a trial in an object of 1500000; move long text to a ConfigMap or an image'.format([variables.specBytes]) :
          'spec.numTrials: the history might not fit beside a spec of %d bytes; lower numTrials to %d, or move long text to a ConfigMap or an image'
            .format([variables.specBytes, (1500000 - variables.specBytes) / variables.recordBytes])
    - expression: |-
        !has(variables.trainJob.trainer) || size(variables.trainJob.trainer.?env.orValue([])) + size(variables.spec.parameters)
          + (variables.spec.?searchAlgorithm.pbt.hasValue() ? 3 : 2) <= 128
      message: >-
        spec.trainJobTemplate.spec.trainer.env: a TrainJob holds 128 variables, of which the trial takes two and one for each
        parameter, and one more under pbt; remove some, or set them in the runtime
    - expression: variables.typeFault == ''
      messageExpression: variables.typeFault
      message: "spec.workloadTemplate.spec: a field has the wrong type, or a required one is missing; correct it"
    - expression: variables.groupFault == ''
      messageExpression: variables.groupFault
      message: "spec.workloadTemplate.spec: each group of pods needs a count of 0 or more, and containers with names of their own; correct it"
    - expression: variables.logFault == ''
      messageExpression: variables.logFault
      message: "spec.workloadTemplate.spec: the log with the metrics must exist and outlast the child; correct metrics.container, the TTL or the clean-up"
    - expression: variables.textFault == ''
      messageExpression: variables.textFault
      message: "spec: a template holds a Katib placeholder or a NUL; write $(KUBEFLOW_TRAINER_OPT_name) for a parameter"
    - expression: variables.referenceFault == ''
      messageExpression: variables.referenceFault
      message: "spec: a $(...) reference must name a variable that every trial has, in a field that expands it; correct or move it"
    - expression: variables.labelFault == ''
      messageExpression: variables.labelFault
      message: "spec: labels and node selectors need valid keys and values; use up to 63 letters, digits, dashes, underscores and dots"
    - expression: variables.ownedKeyFault == ''
      messageExpression: variables.ownedKeyFault
      message: "spec: a template sets a label or annotation of the controller, Kubernetes, JobSet or Argo CD; remove it"
    - expression: variables.annotationFault == ''
      messageExpression: variables.annotationFault
      message: "spec: annotations need valid keys and hold 256 KiB in all; rename or shorten them"
    - expression: variables.envFault == ''
      messageExpression: variables.envFault
      message: "spec: a variable needs a valid name that is not one of the trial's; rename it"
    - expression: variables.envSourceFault == ''
      messageExpression: variables.envSourceFault
      message: "spec: a variable needs one value or one complete source; correct value, valueFrom or envFrom"
    - expression: variables.quantityFault == ''
      messageExpression: variables.quantityFault
      message: "spec: a resource needs a known name and a quantity that it can have; write it like cpu 500m, memory 4Gi or nvidia.com/gpu 1"
    - expression: variables.limitFault == ''
      messageExpression: variables.limitFault
      message: "spec: a request cannot exceed its limit, and for a GPU must equal it; change one of them"
    # Most TrainJobs patch no pod, and starting a long expression takes time even if it finds nothing to do.
    - expression: size(variables.pods) == 0 || variables.containerFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.containerFault"
      message: "spec: a container needs a valid name of its own, an image, and valid policies and probes; correct it"
    - expression: size(variables.pods) == 0 || variables.portFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.portFault"
      message: "spec: a port needs a valid number, protocol and name; correct it"
    - expression: size(variables.pods) == 0 || variables.mountFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.mountFault"
      message: "spec: a mount needs a volume of the pod and valid paths; correct it"
    - expression: size(variables.pods) == 0 || variables.volumeFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.volumeFault"
      message: "spec: a volume needs a valid name, one complete source and valid sizes; correct it"
    - expression: size(variables.pods) == 0 || variables.podFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.podFault"
      message: "spec: a pod's names, policies, node affinity and tolerations must be valid; correct them"
    - expression: size(variables.pods) == 0 || variables.jobFault == ''
      messageExpression: "size(variables.pods) == 0 ? '' : variables.jobFault"
      message: "spec.jobTemplate.spec: managedBy and the rules of podFailurePolicy and successPolicy must be valid; correct them"
    # Last, so that a message which knows the field comes first.
    - expression: variables.printedFault == ''
      messageExpression: variables.printedFault
      message: "spec.workloadTemplate.spec: it holds a Katib placeholder, or a reference to a variable that a trial lacks; correct it"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-trial-template
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  policyName: optjob-trial-template
  validationActions: [Deny]
