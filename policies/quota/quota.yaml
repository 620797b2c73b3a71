# Holds each job to every OptimizationPolicy in its namespace.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-quota
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  failurePolicy: Fail
  paramKind:
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: OptimizationPolicy
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [optimizationjobs, optimizationjobs/scale]
        scope: Namespaced
  matchConditions:
    # Any edit that can start a trial: the raises that optjob-requester checks, scaling up and resuming.
    - name: starts-trials
      expression: >-
        request.operation == 'CREATE' ||
        (request.?subResource.orValue('') == 'scale'
          ? dyn(object).?spec.replicas.orValue(0) > dyn(oldObject).?spec.replicas.orValue(0)
          : object.spec.numTrials > oldObject.spec.numTrials ||
            object.spec.parallelTrials > oldObject.spec.parallelTrials ||
            oldObject.spec.suspend && !object.spec.suspend ||
            (has(object.spec.maxFailedTrials)
              ? object.spec.maxFailedTrials > oldObject.spec.?maxFailedTrials.orValue(9)
              : has(oldObject.spec.maxFailedTrials)) ||
            (has(oldObject.spec.activeDeadlineSeconds) &&
              (!has(object.spec.activeDeadlineSeconds) ||
                object.spec.activeDeadlineSeconds > oldObject.spec.activeDeadlineSeconds)))
  variables:
    # On /scale the object is a Scale, which has no budget and no template.
    - name: scaling
      expression: request.?subResource.orValue('') == 'scale'
    - name: parallelTrials
      expression: "variables.scaling ? int(dyn(object).spec.replicas) : object.spec.parallelTrials"
    - name: policy
      expression: "'OptimizationPolicy ' + params.metadata.name"
    - name: maxResources
      expression: dyn(params.spec).?maxResources.orValue({})

    # The template, whatever its kind: a trial is, for each of `groups`, `count` pods like `pod`, plus what `patches` add.
    - name: templatePath
      expression: >-
        has(object.spec.jobTemplate) ? 'spec.jobTemplate' : has(object.spec.workloadTemplate) ? 'spec.workloadTemplate' : 'spec.trainJobTemplate'
    - name: trainer
      expression: dyn(object.spec).?trainJobTemplate.spec.trainer.orValue({})
    - name: workload
      expression: dyn(object.spec).?workloadTemplate.spec.orValue({})
    # Where a known kind keeps its groups of pods, or ''. optjob-trial-template has the same table.
    - name: groupsField
      expression: >-
        !has(object.spec.workloadTemplate) ? '' : {
          'kubeflow.org/PyTorchJob': 'pytorchReplicaSpecs', 'kubeflow.org/TFJob': 'tfReplicaSpecs', 'kubeflow.org/XGBoostJob': 'xgbReplicaSpecs',
          'kubeflow.org/MPIJob': 'mpiReplicaSpecs', 'jobset.x-k8s.io/JobSet': 'replicatedJobs', 'ray.io/RayJob': 'rayClusterSpec'
        }[?(object.spec.workloadTemplate.apiVersion.find('^.*/') + object.spec.workloadTemplate.kind)].orValue('')
    # A group has the most of `most` times the least of `each` pods. The spec has no schema, so these may be anything.
    - name: workloadGroups
      expression: >-
        variables.groupsField == '' ? [] : [variables.workload[?variables.groupsField].orValue({})].map(all,
          variables.groupsField == 'replicatedJobs' ? (type(all) != list ? [] : all.map(j, {
            'path': dyn('replicatedJobs[%s].template.spec.template'.format([j.?name.orValue('')])),
            'pod': j.?template.spec.template.spec.orValue({}), 'most': dyn([j.?replicas.orValue(1)]),
            'each': dyn([j.?template.spec.parallelism.orValue(1), j.?template.spec.completions.orValue(2147483647)])})) :
          type(all) != map ? [] :
          variables.groupsField != 'rayClusterSpec' ? all.map(role, {
            'path': dyn('%s[%s].template'.format([variables.groupsField, role])), 'pod': all[role].?template.spec.orValue({}), 'each': dyn([1]),
            'most': dyn([all[role].?replicas.orValue(1), role.lowerAscii() == 'worker' ? variables.workload.?elasticPolicy.maxReplicas.orValue(0) : dyn(0)])}) :
          type(all.?workerGroupSpecs.orValue([])) != list ? [] :
          [{'path': dyn('rayClusterSpec.headGroupSpec.template'), 'pod': all.?headGroupSpec.template.spec.orValue({}), 'most': dyn([1]), 'each': dyn([1])}] +
          all.?workerGroupSpecs.orValue([]).map(g, {
            'path': dyn('rayClusterSpec.workerGroupSpecs[%s].template'.format([g.?groupName.orValue('')])), 'pod': g.?template.spec.orValue({}),
            'most': dyn([g.?replicas.orValue(0), g.?minReplicas.orValue(0),
              g.?maxReplicas.orValue(all.?enableInTreeAutoscaling.orValue(dyn(false)) == false ? 0 : 2147483647)]),
            'each': dyn([g.?numOfHosts.orValue(1) == 0 ? dyn(1) : g.?numOfHosts.orValue(1)])}) +
          ['submitterPodTemplate'].map(k, k in variables.workload,
            {'path': dyn(k), 'pod': variables.workload[k].?spec.orValue({}), 'most': dyn([1]), 'each': dyn([1])}) +
          ['autoscalerOptions'].map(k, k in all,
            {'path': dyn('rayClusterSpec.' + k), 'pod': dyn({'containers': [all[k]]}), 'most': dyn([1]), 'each': dyn([1])}))[0]
    - name: readable
      expression: >-
        !has(object.spec.workloadTemplate) || size(variables.workloadGroups) > 0 && variables.workloadGroups.all(g,
          (g.most + g.each).all(n, type(n) == int && n >= 0) && has(g.pod.containers) &&
          ['containers', 'initContainers', 'volumes'].all(k, type(g.pod[?k].orValue([])) == list) &&
          (g.pod.containers + g.pod.?initContainers.orValue([]) + [g.pod]).all(m, ['requests', 'limits'].all(k,
            variables.maxResources.all(name, isQuantity('%s'.format([m.?resources[?k][?name].orValue(0)]))))))
    - name: groups
      expression: >-
        has(object.spec.jobTemplate) ? [object.spec.jobTemplate.spec].map(job, {
          'path': dyn('.spec.template'), 'pod': dyn(job.template.spec),
          'count': dyn(double([job.?parallelism.orValue(1), job.?completions.orValue(2147483647)].min()))}) :
        has(object.spec.trainJobTemplate) ? [{
          'pod': dyn({'containers': [{'resources': variables.trainer.?resourcesPerNode.orValue({})}]}),
          'count': dyn(double(variables.trainer.?numNodes.orValue(1)))}] :
        !variables.readable ? [] : variables.workloadGroups.map(g, {
          'path': dyn('.spec.' + string(g.path)), 'pod': g.pod, 'count': dyn(g.most.map(n, double(n)).max() * g.each.map(n, double(n)).min())})
    # For each runtime patch, the pods that it changes.
    - name: patches
      expression: >-
        dyn(object.spec).?trainJobTemplate.spec.runtimePatches.orValue([]).map(patch,
          patch.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).map(job,
            {'job': dyn(job.name), 'pod': dyn(job.?template.spec.template.spec.orValue({}))}))
    - name: patchedContainers
      expression: >-
        variables.patches.map(patch, patch.map(p, {'job': p.job, 'containers': dyn(
          (p.pod.?initContainers.orValue([]) + p.pod.?containers.orValue([])).filter(c, has(c.resources)))})
          .filter(p, size(p.containers) > 0))
    # Beyond this the checks below would run out of cost budget.
    - name: countable
      expression: >-
        (size(variables.maxResources) == 0 || variables.patches.map(patch, patch.map(p,
          size(p.pod.?initContainers.orValue([])) + size(p.pod.?containers.orValue([]))).sum()).sum() <= 256) &&
        (!has(params.spec.allowedImagePrefixes) || variables.groups.map(g, size(g.pod.?volumes.orValue([]))).sum() +
          variables.patches.map(patch, patch.map(p, size(p.pod.?volumes.orValue([]))).sum()).sum() <= 256)

    # Resources. Quantities cannot be multiplied, so they become doubles.
    # `phases` has the indexes of the init containers that run at once: each with the sidecars before it.
    - name: lifetimes
      expression: >-
        variables.groups.map(g, [g.pod.?initContainers.orValue([])].map(init, [init.map(c, c.?name.orValue(''))].map(names,
          [init.map(c, c.?restartPolicy.orValue('') == 'Always', names.indexOf(c.?name.orValue('')))].map(sidecars, {
            'count': g.count, 'members': dyn([init, g.pod.containers, dyn([g.pod])]), 'sidecars': dyn(sidecars),
            'phases': dyn(names.map(name, names.indexOf(name)).map(i, sidecars.filter(s, s < i) + [i]))})[0])[0])[0])
    # For each limited resource, the larger of request and limit: of the init containers, the containers, and the pod itself.
    - name: amounts
      expression: >-
        variables.maxResources.map(name, {'name': dyn(name), 'groups': dyn(variables.lifetimes.map(g, {'group': dyn(g), 'of': dyn(
          g.members.map(members, members.map(m,
            [dyn(0), m.?resources.requests[?name].orValue(dyn(0)), m.?resources.limits[?name].orValue(dyn(0))]
              .map(q, quantity(string(q)).asApproximateFloat()).max())))}))})
    # As for the scheduler, a pod holds the most that it needs at any one time.
    - name: perPod
      expression: >-
        variables.amounts.map(r, {'name': r.name, 'groups': dyn(r.groups.map(a, {'count': double(a.group.count), 'amount': (
          a.group.phases.map(phase, phase.map(i, double(a.of[0][i])).sum()) +
          [(a.group.sidecars.map(i, double(a.of[0][i])) + a.of[1].map(n, double(n)) + [0.0]).sum(), double(a.of[2][0])]).max()}))})
    # Only the runtime knows which patched containers run at once, so all are taken to. A patch of the
    # container `node` and resourcesPerNode set the same thing, so the larger of the two counts.
    - name: perTrial
      expression: >-
        variables.perPod.map(r, {'name': r.name, 'amount': dyn(r.groups.map(g, double(g.count) * double(g.amount)).sum() +
          double(variables.patchedContainers.map(patch, double(patch.map(p,
            [p.job in ['launcher', 'dataset-initializer', 'model-initializer']].map(single,
              (single ? 1.0 : double(r.groups[0].count)) * p.containers.map(c, [0.0,
                [c.resources.?requests[?r.name].orValue(dyn(0)), c.resources.?limits[?r.name].orValue(dyn(0))]
                  .map(q, quantity(string(q)).asApproximateFloat()).max() -
                (!single && c.name == 'node' ? double(r.groups[0].amount) : 0.0)].max()).sum())[0]).sum())).sum()))})
    # The resources that allow fewer trials than the job would run. The margin covers rounding: 3 x 100m is 300m.
    - name: shortages
      expression: >-
        variables.scaling || size(variables.maxResources) == 0 || !variables.readable || !variables.countable ? [] :
        variables.perTrial.filter(r, r.amount > 0.0).map(r, {'name': r.name, 'trials': dyn(
          quantity(string(variables.maxResources[r.name])).asApproximateFloat() / double(r.amount) * (1.0 + 1e-13))})
        .filter(r, r.trials < double(variables.parallelTrials))

    # Images, a list for each group. CEL cannot flatten a list, so those of the patches are joined and split again.
    - name: images
      expression: >-
        !has(object.spec.trainJobTemplate)
          ? variables.groups.map(g, ['containers', 'initContainers'].map(k, g.pod[?k].orValue([]).map(c, has(c.image), [
                g.path == '.spec.rayClusterSpec.autoscalerOptions' ? string(g.path) + '.image' : '%s.spec.%s[%s].image'.format([g.path, k, c.?name.orValue('')]),
                string(c.image)])) +
              [g.pod.?volumes.orValue([]).map(v, v.?image.reference.hasValue(),
                ['%s.spec.volumes[%s].image.reference'.format([g.path, v.?name.orValue('')]), string(v.image.reference)])]).map(l, l[0] + l[1] + l[2])
          : [[['.spec.trainer.image', string(variables.trainer.?image.orValue(''))]] +
            variables.patches.map(patch, patch.map(p, has(p.pod.volumes),
              p.pod.volumes.map(v, v.?image.reference.orValue('')).join(' ')).join(' ')).join(' ').split(' ')
              .map(image, image != '', ['.spec.runtimePatches', image])]
    # A prefix ends where a part of the name ends: before a slash, a tag or a digest, but not before a port.
    - name: foreignImages
      expression: >-
        variables.scaling || !has(params.spec.allowedImagePrefixes) || !variables.countable ? [] :
        variables.images.map(l, l.filter(entry, [entry[1]].all(image, image != '' &&
          (size(image) > 512 || !params.spec.allowedImagePrefixes.exists(prefix,
            image.startsWith(prefix) &&
            (prefix.endsWith('/') || image.substring(size(prefix)).matches('^(/|([:@][^/]*)?$)'))))))).map(l, size(l) > 0, l[0])
  validations:
    - expression: variables.scaling || !has(params.spec.maxTrials) || object.spec.numTrials <= params.spec.maxTrials
      reason: Forbidden
      message: "spec.numTrials: an OptimizationPolicy allows fewer trials; lower numTrials to its maxTrials"
      messageExpression: >-
        'spec.numTrials: %s allows %d trials in a job, not %d; lower numTrials'
          .format([variables.policy, params.spec.?maxTrials.orValue(0), object.spec.?numTrials.orValue(0)])
    - expression: "!has(params.spec.maxParallelTrials) || variables.parallelTrials <= params.spec.maxParallelTrials"
      reason: Forbidden
      message: "spec.parallelTrials: an OptimizationPolicy allows fewer trials at once; lower parallelTrials to its maxParallelTrials"
      messageExpression: >-
        'spec.parallelTrials: %s limits parallelTrials to %d, not %d; lower it'
          .format([variables.policy, params.spec.?maxParallelTrials.orValue(0), variables.parallelTrials])
    - expression: "!variables.scaling || size(variables.maxResources) == 0"
      reason: Forbidden
      message: "spec.parallelTrials: a scale request does not show what a trial uses; edit spec.parallelTrials instead"
      messageExpression: >-
        'spec.parallelTrials: %s limits resources, and a scale request does not show what a trial uses; edit spec.parallelTrials instead, as in: kubectl patch optjob %s -n %s --type merge -p \'{"spec":{"parallelTrials":%d}}\''
          .format([variables.policy, request.name, request.namespace, variables.parallelTrials])
    - expression: variables.scaling || size(variables.maxResources) == 0 && !has(params.spec.allowedImagePrefixes) || variables.readable
      reason: Forbidden
      message: "spec.workloadTemplate: an OptimizationPolicy limits resources or images, and cannot find this kind's pods; use a kind that it knows"
      messageExpression: >-
        'spec.workloadTemplate: %s limits resources or images, and cannot count the pods of this template; %s'.format([variables.policy,
          variables.groupsField == '' ? 'use a Job, TrainJob, PyTorchJob, TFJob, XGBoostJob, MPIJob, JobSet or RayJob' :
          'give each group under spec.' + variables.groupsField + ' a pod template with valid quantities, and whole numbers of replicas'])
    - expression: variables.scaling || variables.countable
      reason: Forbidden
      message: "spec: the template is too large to check against an OptimizationPolicy; use at most 256 volumes and 256 patched containers"
      messageExpression: >-
        '%s: the template is too large to check against %s; use at most 256 volumes and 256 patched containers'
          .format([variables.templatePath, variables.policy])
    - expression: size(variables.shortages) == 0
      reason: Forbidden
      message: "spec.parallelTrials: the trials would use more at once than an OptimizationPolicy allows; lower parallelTrials or their resources"
      messageExpression: >-
        size(variables.shortages) == 0 ? '' :
        [variables.shortages.map(r, int(r.trials)).min()].map(fit,
          [variables.shortages.map(r, int(r.trials) == fit, string(r.name)).min()].map(name, fit == 0
            ? '%s: one trial needs more %s than the %s that %s allows at once; ask for less, or for fewer pods'
                .format([variables.templatePath, name, string(variables.maxResources[name]), variables.policy])
            : 'spec.parallelTrials: %s allows %s %s at once, enough for %d of these trials; lower parallelTrials to %d, or ask for less in each'
                .format([variables.policy, string(variables.maxResources[name]), name, fit, fit]))[0])[0]
    - expression: >-
        !has(params.spec.allowedRuntimes) || !has(object.spec.trainJobTemplate) ||
        [object.spec.trainJobTemplate.spec.runtimeRef].all(ref, ref.apiGroup == 'trainer.kubeflow.org' &&
          params.spec.allowedRuntimes.exists(runtime, runtime.kind == ref.kind && runtime.name == ref.name))
      reason: Forbidden
      message: "spec.trainJobTemplate.spec.runtimeRef: an OptimizationPolicy does not allow this runtime; use one of its allowedRuntimes"
      messageExpression: >-
        !has(params.spec.allowedRuntimes) || !has(object.spec.trainJobTemplate) ? '' :
        [object.spec.trainJobTemplate.spec.runtimeRef].map(ref,
          'spec.trainJobTemplate.spec.runtimeRef: %s does not allow %s %s; use %s'.format([variables.policy,
            ref.kind + (ref.apiGroup == 'trainer.kubeflow.org' ? '' : '.' + ref.apiGroup), ref.name,
            params.spec.allowedRuntimes.map(runtime, runtime.kind + ' ' + runtime.name).join(' or ')]))[0]
    - expression: size(variables.foreignImages) == 0
      reason: Forbidden
      message: "spec: an OptimizationPolicy does not allow an image of the template; use one under its allowedImagePrefixes"
      messageExpression: >-
        size(variables.foreignImages) == 0 ? '' :
        variables.foreignImages.map(entry, '%s%s: %s does not allow the image %s; use one under %s'.format([variables.templatePath,
          entry[0], variables.policy, entry[1], params.spec.allowedImagePrefixes.join(' or ')])).min()
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-quota
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  policyName: optjob-quota
  validationActions: [Deny]
  # With no namespace here, the job's own is searched.
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
