# Holds each job to every OptimizationPolicy in its namespace.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-quota
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  paramKind: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy}
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs, optimizationjobs/scale], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
    # Any edit that can start a trial: the raises that optjob-requester checks, scaling up and resuming.
    - name: starts-trials
      expression: |- # Generated from $startsTrials in api/shared.yaml.
        request.?subResource.orValue('') == 'scale' ? dyn(object).?spec.replicas.orValue(0) > dyn(oldObject).?spec.replicas.orValue(0) :
        request.operation == 'CREATE' || object.spec.numTrials > oldObject.spec.numTrials ||
        (has(object.spec.maxFailedTrials) ? object.spec.maxFailedTrials > oldObject.spec.?maxFailedTrials.orValue(9) : has(oldObject.spec.maxFailedTrials)) ||
        object.spec.?activeDeadlineSeconds.orValue(4294967296) > oldObject.spec.?activeDeadlineSeconds.orValue(4294967296) ||
        object.spec.?maxTrialsWithoutImprovement.orValue(1001) > oldObject.spec.?maxTrialsWithoutImprovement.orValue(1001) ||
        double(object.spec.?maxGPUHours.orValue('Infinity')) > double(oldObject.spec.?maxGPUHours.orValue('Infinity')) ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([])) ||
        object.spec.parallelTrials > oldObject.spec.parallelTrials || oldObject.spec.suspend && !object.spec.suspend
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
    - name: templatePath
      expression: "has(object.spec.jobTemplate) ? 'spec.jobTemplate' : has(object.spec.workloadTemplate) ? 'spec.workloadTemplate' : 'spec.trainJobTemplate'"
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
    - name: acceleratorPattern
      expression: |- # Generated from $accelerator in api/shared.yaml.
        r'/gpu(\.shared)?$|^nvidia\.com/mig-|^google\.com/tpu$|^habana\.ai/gaudi$|^aws\.amazon\.com/neuron$'
    - name: trainer
      expression: dyn(object.spec).?trainJobTemplate.spec.trainer.orValue({})
    # A trial is `count` pods like each of these. Of a TrainJob, the first is its nodes, and the rest are what its patches add.
    # Only Ray's workers default to none, and its autoscaler has no bound but maxReplicas.
    - name: specs
      expression: |-
        has(object.spec.trainJobTemplate) ?
          [{'path': dyn('spec.trainJobTemplate.spec.trainer'), 'count': dyn(double(variables.trainer.?numNodes.orValue(1))), 'spec': dyn({'containers':
            [{'resources': variables.trainer.?resourcesPerNode.orValue({}), 'image': variables.trainer.?image.orValue('')}]})}] +
          variables.pods.map(p, {'path': p.path, 'spec': p.template.?spec.orValue({}),
            'count': dyn(p.group.name in ['launcher', 'dataset-initializer', 'model-initializer'] ? 1.0 : double(variables.trainer.?numNodes.orValue(1)))}) :
        variables.pods.map(p, [p.path.contains('.workerGroupSpecs[')].map(ray, {'path': p.path, 'spec': p.template.?spec.orValue({}), 'count': dyn(
          (ray ? [p.group.?replicas.orValue(0), p.group.?minReplicas.orValue(0),
              p.group.?maxReplicas.orValue(variables.workload.rayClusterSpec.?enableInTreeAutoscaling.orValue(false) ? 2147483647 : 0)] :
            [p.path.endsWith('.headGroupSpec.template') ? dyn(1) : p.group.?replicas.orValue(1),
              p.path.lowerAscii().endsWith('specs[worker].template') ? variables.workload.?elasticPolicy.maxReplicas.orValue(0) : dyn(0)]
          ).map(n, double(n)).max() * (ray ? [1.0, double(p.group.?numOfHosts.orValue(1))].max() : 1.0) *
          (size(variables.jobs) == 0 ? 1.0 : [double(p.group.?template.spec.parallelism.orValue(1)), double(p.group.?template.spec.completions.orValue(2147483647))].min()))})[0]) +
        [?variables.workload.?rayClusterSpec.autoscalerOptions.optMap(c,
          {'path': dyn('spec.workloadTemplate.spec.rayClusterSpec.autoscalerOptions'), 'spec': dyn({'containers': [c]}), 'count': dyn(1.0)})]
    # A pod's `members` are its init containers, its containers and itself. Its `phases` are the indexes of the init containers that run
    # at once: each with the sidecars before it.
    - name: lifetimes
      expression: |-
        variables.specs.map(p, [p.spec.?initContainers.orValue([])].map(init, [init.map(c, c.?name.orValue(''))].map(names,
          [init.map(c, has(object.spec.trainJobTemplate) || c.?restartPolicy.orValue('') == 'Always', names.indexOf(c.?name.orValue('')))].map(sidecars, {
            'pod': dyn(p), 'members': dyn([init, p.spec.?containers.orValue([]), dyn([p.spec])]), 'sidecars': dyn(sidecars),
            'phases': dyn(names.map(name, names.indexOf(name)).map(i, sidecars.filter(s, s < i) + [i]))})[0])[0])[0])
    # Why the limits on resources and images cannot be applied, or ''. A larger template would exhaust the cost budget.
    - name: unreadable
      expression: |-
        variables.scaling || size(variables.maxResources) == 0 && !has(params.spec.allowedImagePrefixes) ? '' :
        size(variables.specs) == 0 ? 'cannot find the pods of this template; use a kind that optjob knows' :
        variables.podsField == 'containers' && ![[variables.workload.?resources.orValue({}), variables.workload.?volumes.orValue([])]].all(f,
          type(f[0]) == map && f[0].all(k, type(f[0][k]) == map) && type(f[1]) == list &&
          f[1].all(v, type(v) == map && type(v.?image.orValue({})) == map && type(v.?image.reference.orValue('')) == string)) ?
          "cannot read the pod's resources and volumes; write them as in any Pod" :
        variables.specs.map(p, size(p.spec.?containers.orValue([])) + size(p.spec.?initContainers.orValue([]))).sum() > 257 ||
          has(params.spec.allowedImagePrefixes) && variables.specs.map(p, size(p.spec.?volumes.orValue([]))).sum() > 256 ?
          'the template is too large to check; use at most 256 containers and 256 volumes' :
        variables.lifetimes.exists(p, p.members.exists(l, l.exists(c, has(c.resources) && ['requests', 'limits'].exists(k,
          k in c.resources && c.resources[k].exists(name, !isQuantity('%s'.format([c.resources[k][name]]))))))) ?
          'cannot read what this template asks for; write each quantity like 2, 500m or 4Gi' : ''

    # Quantities cannot be multiplied, so they become doubles. Of a member's request and limit, the larger counts.
    # A limit on GPUs also counts the other accelerators that the policy does not name.
    - name: amounts
      expression: |-
        variables.maxResources.map(name, {'name': dyn(name), 'pods': dyn(variables.lifetimes.map(p, {'life': dyn(p), 'of': dyn(p.members.map(l, l.map(c,
          !has(c.resources) ? 0.0 : ['requests', 'limits'].map(k, (c.resources[?k].orValue({}).map(r,
            r == name || name.endsWith('/gpu') && !r.endsWith('/gpu') && !(r in variables.maxResources) && r.matches(variables.acceleratorPattern),
            quantity(string(c.resources[k][r])).asApproximateFloat()) + [0.0]).sum()).max())))}))})
    # As for the scheduler, a pod holds the most that it needs at any one time. A patch of the container `node` replaces resourcesPerNode.
    - name: perTrial
      expression: |-
        variables.amounts.map(r, {'name': r.name, 'amount': dyn(r.pods.map(a, double(a.life.pod.count) * ((
          a.life.phases.map(phase, phase.map(i, double(a.of[0][i])).sum()) +
          [(a.life.sidecars.map(i, double(a.of[0][i])) + a.of[1].map(n, double(n)) + [0.0]).sum(), double(a.of[2][0])]).max() -
          (!has(object.spec.trainJobTemplate) || a.life.pod.path.matches(r'(\.trainer$|\[launcher\]|-initializer\])') ? 0.0 :
            [double(a.of[1][?a.life.members[1].map(c, c.name).indexOf('node')].orValue(0.0)), double(r.pods[0].of[1][0])].min()))).sum())})
    # The resources that allow fewer trials than the job would run. The margin covers rounding: 3 x 100m is 300m.
    - name: shortages
      expression: |-
        variables.scaling || variables.unreadable != '' ? [] : variables.perTrial.filter(r, r.amount > 0.0).map(r, {'name': r.name,
          'trials': dyn(quantity(string(variables.maxResources[r.name])).asApproximateFloat() / double(r.amount) * (1.0 + 1e-13))})
        .filter(r, r.trials < double(variables.parallelTrials))
    # A prefix ends where a part of the name ends: before a slash, a tag or a digest, but not before a port.
    - name: imageFaults
      expression: |-
        variables.scaling || !has(params.spec.allowedImagePrefixes) || variables.unreadable != '' ? '' : variables.specs.map(p,
          ['containers', 'initContainers', 'volumes'].map(k, p.spec[?k].orValue([]).map(item,
            [k == 'volumes' ? string(item.?image.reference.orValue('')) : string(item.?image.orValue(''))].map(image,
              image != '' && (size(image) > 512 || !params.spec.allowedImagePrefixes.exists(prefix,
                image.startsWith(prefix) && (prefix.endsWith('/') || image.substring(size(prefix)).matches('^(/|([:@][^/]*)?$)')))),
              '%s%s.image%s: %s does not allow the image %s; use one under %s\n'.format([p.path, has(item.name) ? '.spec.%s[%s]'.format([k, item.name]) : '',
                k == 'volumes' ? '.reference' : '', variables.policy, image, params.spec.allowedImagePrefixes.join(' or ')])).join()).join()).join()).join()
  validations:
    - expression: variables.scaling || !has(params.spec.maxTrials) || object.spec.numTrials <= params.spec.maxTrials
      reason: Forbidden
      messageExpression: >-
        'spec.numTrials: %s allows %d trials in a job, not %d; lower numTrials'.format([variables.policy, params.spec.maxTrials, object.spec.numTrials])
    - expression: "!has(params.spec.maxParallelTrials) || variables.parallelTrials <= params.spec.maxParallelTrials"
      reason: Forbidden
      messageExpression: >-
        'spec.parallelTrials: %s limits parallelTrials to %d, not %d; lower it'.format([variables.policy, params.spec.maxParallelTrials, variables.parallelTrials])
    - expression: variables.scaling || !has(params.spec.maxGPUHours) || double(object.spec.?maxGPUHours.orValue('Infinity')) <= double(params.spec.maxGPUHours)
      reason: Forbidden
      messageExpression: >-
        'spec.maxGPUHours: %s allows a job %s GPU hours; set maxGPUHours to that or less'.format([variables.policy, params.spec.maxGPUHours])
    - expression: "!variables.scaling || size(variables.maxResources) == 0"
      reason: Forbidden
      messageExpression: >-
        ('spec.parallelTrials: %s limits resources, and a scale request does not show what a trial uses; edit spec.parallelTrials instead, as in: ' +
        'kubectl patch optjob %s -n %s --type merge -p \'{"spec":{"parallelTrials":%d}}\'').format([variables.policy, request.name, request.namespace, variables.parallelTrials])
    - expression: variables.unreadable == ''
      reason: Forbidden
      messageExpression: "'%s: %s limits resources or images, and %s'.format([variables.templatePath, variables.policy, variables.unreadable])"
    - expression: size(variables.shortages) == 0
      reason: Forbidden
      messageExpression: >-
        [variables.shortages.map(r, int(r.trials)).min()].map(fit, [variables.shortages.map(r, int(r.trials) == fit, string(r.name)).min()].map(name, fit == 0
          ? '%s: one trial needs more %s than the %s that %s allows at once; ask for less, or for fewer pods'
              .format([variables.templatePath, name, string(variables.maxResources[name]), variables.policy])
          : 'spec.parallelTrials: %s allows %s %s at once, enough for %d of these trials; lower parallelTrials to %d, or ask for less in each'
              .format([variables.policy, string(variables.maxResources[name]), name, fit, fit]))[0])[0]
    - expression: >-
        !has(params.spec.allowedRuntimes) || !has(object.spec.trainJobTemplate) || [object.spec.trainJobTemplate.spec.runtimeRef].all(ref,
          params.spec.allowedRuntimes.exists(runtime, runtime.kind == ref.kind && runtime.name == ref.name))
      reason: Forbidden
      messageExpression: >-
        'spec.trainJobTemplate.spec.runtimeRef: %s does not allow %s %s; use %s'.format([variables.policy, object.spec.trainJobTemplate.spec.runtimeRef.kind,
          object.spec.trainJobTemplate.spec.runtimeRef.name, params.spec.allowedRuntimes.map(runtime, runtime.kind + ' ' + runtime.name).join(' or ')])
    - {expression: "variables.imageFaults == ''", reason: Forbidden, messageExpression: "variables.imageFaults.split('\\n').max()"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-quota
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-quota
  validationActions: [Deny]
  # With no namespace here, the job's own is searched.
  paramRef: {selector: {}, parameterNotFoundAction: Allow}
