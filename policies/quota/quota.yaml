# Holds each job to every OptimizationPolicy in its namespace.
#
# The variables first list the pods of one trial, for each kind of template. Then they add up what those ask for.
# What only a TrainJob's runtime sets is not seen here, so limit the runtimes too.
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
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        resources: [optimizationjobs, optimizationjobs/scale]
        operations: [CREATE, UPDATE]
        scope: Namespaced
  matchConditions:
    # Any edit that can start a trial: those that optjob-requester checks, scaling up and resuming.
    # Without maxFailedTrials a job gives up at its tenth failure, so setting it above 9 is a raise too.
    - name: starts-trials
      expression: |- # Generated from $startsTrials in api/shared.yaml.
        request.?subResource.orValue('') == 'scale' ?
          dyn(object).?spec.replicas.orValue(0) > dyn(oldObject).?spec.replicas.orValue(0) :
        request.operation == 'CREATE' ||
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
         'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
          dyn(object.spec)[?field] != dyn(oldObject.spec)[?field]) ||
        object.spec.numTrials > oldObject.spec.numTrials ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([])) ||
        has(oldObject.spec.maxFailedTrials) && !has(object.spec.maxFailedTrials) ||
        object.spec.?maxFailedTrials.orValue(0) > oldObject.spec.?maxFailedTrials.orValue(9) ||
        ['activeDeadlineSeconds', 'maxTrialsWithoutImprovement', 'maxGPUHours'].exists(limit,
          double(dyn(object.spec)[?limit].orValue(dyn('Infinity'))) >
          double(dyn(oldObject.spec)[?limit].orValue(dyn('Infinity')))) ||
        object.spec.parallelTrials > oldObject.spec.parallelTrials ||
        oldObject.spec.suspend && !object.spec.suspend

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

    - name: limitsPods
      expression: "!variables.scaling && (size(variables.maxResources) > 0 || has(params.spec.allowedImagePrefixes))"

    - name: field
      expression: |- # Generated from $templateField in api/shared.yaml.
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(field, field in dyn(object.spec))[0]

    - name: kind
      expression: |- # Generated from $workloadKind in api/shared.yaml.
        object.spec.?workloadTemplate.apiVersion.orValue('').find('^.*/') +
        object.spec.?workloadTemplate.kind.orValue('')

    # The field of spec in which each known kind keeps its pods.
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

    - name: podsField
      expression: variables.knownKinds[?variables.kind].orValue('')

    - name: workload
      expression: dyn(object.spec).?workloadTemplate.spec.orValue({})

    # Each of the next lists has an entry for each sort of pod: its spec, and the count that may run at once.
    # A Job runs no more pods than it has completions. A JobSet has several Jobs.
    - name: jobPods
      expression: >-
        (variables.field == 'jobTemplate' ? [dyn({'template': object.spec.jobTemplate})] :
          variables.podsField == 'replicatedJobs' ? variables.workload.?replicatedJobs.orValue([]) : [])
        .map(job, {
          'spec': job.?template.spec.template.spec.orValue({}),
          'count': dyn(double(job.?replicas.orValue(1)) * double([
            job.?template.spec.parallelism.orValue(1), job.?template.spec.completions.orValue(2147483647)].min()))})

    # Kubeflow's kinds have replicas for each role. Elastic workers count at their most.
    - name: kubeflowPods
      expression: >-
        !variables.podsField.endsWith('ReplicaSpecs') ? [] :
        variables.workload[?variables.podsField].orValue(dyn({})).map(role, {
          'spec': variables.workload[variables.podsField][role].?template.spec.orValue({}),
          'count': dyn([
            variables.workload[variables.podsField][role].?replicas.orValue(1),
            role.lowerAscii() == 'worker' ? variables.workload.?elasticPolicy.maxReplicas.orValue(0) : dyn(0)
          ].max())})

    - name: barePod
      expression: "variables.podsField == 'containers' ? [{'spec': variables.workload, 'count': dyn(1)}] : []"

    # Ray has a head, a submitter and an autoscaler, which has no bound but maxReplicas.
    - name: ray
      expression: "variables.podsField == 'rayClusterSpec' ? variables.workload : dyn({})"

    - name: rayServices
      expression: >-
        [?variables.ray.?rayClusterSpec.headGroupSpec.template.spec,
         ?variables.ray.?submitterPodTemplate.spec,
         ?variables.ray.?rayClusterSpec.autoscalerOptions.optMap(container, dyn({'containers': [container]}))]
        .map(spec, {'spec': spec, 'count': dyn(1)})

    - name: rayWorkers
      expression: >-
        variables.ray.?rayClusterSpec.workerGroupSpecs.orValue([]).map(group, {
          'spec': group.?template.spec.orValue({}),
          'count': dyn([1.0, double(group.?numOfHosts.orValue(1))].max() * double([
            group.?replicas.orValue(0), group.?minReplicas.orValue(0),
            group.?maxReplicas.orValue(variables.ray.rayClusterSpec.?enableInTreeAutoscaling.orValue(false) ? 2147483647 : 0)
          ].max()))})

    # A TrainJob has its nodes, and a list for what each patch adds. A launcher or an initializer is one pod.
    - name: trainer
      expression: dyn(object.spec).?trainJobTemplate.spec.trainer.orValue({})

    - name: trainerPods
      expression: >-
        variables.field != 'trainJobTemplate' ? [] : [{
          'spec': dyn({'containers': [{
            'resources': variables.trainer.?resourcesPerNode.orValue({}),
            'image': variables.trainer.?image.orValue('')}]}),
          'count': variables.trainer.?numNodes.orValue(1)}]

    - name: singlePodJobs
      expression: "['launcher', 'dataset-initializer', 'model-initializer']"

    - name: patchedPods
      expression: >-
        dyn(object.spec).?trainJobTemplate.spec.runtimePatches.orValue([]).map(patch,
          patch.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).map(job, {
            'spec': job.?template.spec.template.spec.orValue({}),
            'count': job.name in variables.singlePodJobs ? dyn(1) : variables.trainer.?numNodes.orValue(1),
            'patchesNodes': dyn(!(job.name in variables.singlePodJobs))}))

    # From here on, all kinds are alike. CEL cannot join the patches' lists, so this is a list of lists.
    - name: podLists
      expression: >-
        [variables.trainerPods + variables.jobPods + variables.kubeflowPods + variables.barePod +
          variables.rayServices + variables.rayWorkers] + variables.patchedPods

    # What keeps the pods from being counted. Each of these four has a validation.
    - name: found
      expression: size(variables.podLists[0]) > 0

    # The schema has no types for a bare Pod's resources and volumes, because another kind may use their names.
    - name: wellTyped
      expression: >-
        variables.barePod.all(pod,
          type(pod.spec.?resources.orValue({})) == map && type(pod.spec.?volumes.orValue([])) == list &&
          pod.spec.?resources.orValue({}).all(side, type(pod.spec.resources[side]) == map) &&
          pod.spec.?volumes.orValue([]).all(volume, type(volume) == map &&
            type(volume.?image.orValue({})) == map && type(volume.?image.reference.orValue('')) == string))

    # The server limits what a policy may cost. The 257th is a TrainJob's trainer.
    - name: fits
      expression: >-
        [['containers', 'initContainers'], ['volumes']].all(fields,
          variables.podLists.map(pods, pods.map(pod, fields.map(field,
            size(pod.spec[?field].orValue([]))).sum()).sum()).sum() <= 257)

    - name: hasQuantities
      expression: >-
        variables.podLists.all(pods, pods.all(pod,
          (pod.spec.?containers.orValue([]) + pod.spec.?initContainers.orValue([]) + [pod.spec]).all(holder,
            ['requests', 'limits'].all(side, holder.?resources[?side].orValue({})
              .map(name, '%s'.format([holder.resources[side][name]]))
              .all(amount, isQuantity(amount) && !amount.startsWith('-'))))))

    - name: countable
      expression: variables.limitsPods && variables.wellTyped && variables.fits && variables.hasQuantities

    # Each pod with the parts that may ask for resources. A part's role is
    #   lasting: a container or a sidecar, which run together. A patch does not say which are sidecars.
    #   init:    an init container, which runs beside only the sidecars at a lower position.
    #   pod:     the pod as a whole.
    # Init containers have their index as their position, and all else comes after them.
    - name: parts
      expression: >-
        variables.podLists.map(pods, pods.map(pod, {
          'count': pod.count,
          'patchesNodes': pod.?patchesNodes.orValue(false),
          'parts': dyn(
            pod.spec.?initContainers.orValue([]).map(container, {
              'spec': container,
              'role': dyn(variables.field == 'trainJobTemplate' ||
                container.?restartPolicy.orValue('') == 'Always' ? 'lasting' : 'init'),
              'position': dyn(pod.spec.initContainers.map(other, other.name).indexOf(container.name))}) +
            pod.spec.?containers.orValue([]).map(container,
              {'spec': container, 'role': dyn('lasting'), 'position': dyn(999)}) +
            [{'spec': pod.spec, 'role': dyn('pod'), 'position': dyn(999)}])}))

    - name: acceleratorPattern
      expression: |- # Generated from $accelerator in api/shared.yaml.
        r'/gpu(\.shared)?$|^nvidia\.com/mig-|^google\.com/tpu$|^habana\.ai/gaudi$|^aws\.amazon\.com/neuron$'

    # For each limited resource, the same pods with what each part asks for, the larger of request and limit:
    #   {name: cpu, podLists: [[{count: 3, parts: [{name: train, role: lasting, position: 999, amount: 2.0}]}]]}
    # A limit on one vendor's /gpu also counts accelerators such as TPUs, unless the policy names them.
    - name: asked
      expression: >-
        variables.maxResources.map(limited, {
          'name': dyn(limited),
          'podLists': dyn(variables.parts.map(pods, pods.map(pod, {
            'count': pod.count,
            'patchesNodes': pod.patchesNodes,
            'parts': dyn(pod.parts.filter(part, has(part.spec.resources)).map(part, {
              'name': part.spec.?name.orValue(''), 'role': part.role, 'position': part.position,
              'amount': dyn(['requests', 'limits'].map(side, part.spec.resources[?side].orValue({})
                .filter(name, name == limited || limited.endsWith('/gpu') && !name.endsWith('/gpu') &&
                  !(name in variables.maxResources) && name.matches(variables.acceleratorPattern))
                .map(name, quantity(string(part.spec.resources[side][name])).asApproximateFloat())
                .sum()).max())}))})))})

    # As for the scheduler, a pod holds the most that it needs at any one time: for its lasting parts together,
    # for one init container with the sidecars before it, or as a whole.
    - name: peaks
      expression: >-
        variables.asked.map(resource, {
          'name': resource.name,
          'podLists': resource.podLists,
          'total': dyn(resource.podLists.map(pods, pods.map(pod, double(pod.count) * (
            [pod.parts.filter(part, part.role == 'lasting').map(part, double(part.amount)).sum()] +
            pod.parts.filter(init, init.role == 'init').map(init, double(init.amount) +
              pod.parts.filter(part, part.role == 'lasting' && part.position < init.position)
                .map(part, double(part.amount)).sum()) +
            pod.parts.filter(part, part.role == 'pod').map(part, double(part.amount))
          ).max()).sum()).sum())})

    # A patch of the container `node` replaces the trainer's amount, and both have been counted. The smaller is
    # taken off: with 2 in resourcesPerNode and 3 in the patch, a node needs 2 + 3 - 2.
    # The trainer is the only part of the first pod in the first list.
    - name: perTrial
      expression: >-
        variables.peaks.map(resource, {
          'name': resource.name,
          'amount': dyn(double(resource.total) - resource.podLists.map(pods,
            pods.filter(pod, pod.patchesNodes).map(pod, double(pod.count) *
              pod.parts.filter(part, part.name == 'node')
                .map(part, double([part.amount, resource.podLists[0][0].parts[0].amount].min())).sum()
            ).sum()).sum())})

    # How many trials each resource allows at once. The margin covers rounding: 3 x 100m is 300m.
    - name: allowances
      expression: >-
        !variables.countable ? [] :
        variables.perTrial.filter(resource, resource.amount > 0.0).map(resource, {
          'name': resource.name,
          'trials': dyn(quantity(string(variables.maxResources[resource.name])).asApproximateFloat() /
            double(resource.amount) * (1.0 + 1e-13))})

    - name: shortages
      expression: variables.allowances.filter(resource, resource.trials < double(variables.parallelTrials))

    - name: room
      expression: variables.shortages.map(resource, int(resource.trials)).min()

    # Of several resources that leave so little room, the first by name.
    - name: scarcest
      expression: >-
        variables.shortages.filter(resource, int(resource.trials) == variables.room)
          .map(resource, string(resource.name)).min()

    # A prefix ends where a part of the name ends: before a slash, a tag or a digest, but not before a port.
    - name: foreignImages
      expression: >-
        !variables.countable || !has(params.spec.allowedImagePrefixes) ? [] :
        variables.podLists.map(pods, pods.map(pod,
          ((pod.spec.?containers.orValue([]) + pod.spec.?initContainers.orValue([]))
              .map(container, string(container.?image.orValue(''))) +
            pod.spec.?volumes.orValue([]).map(volume, string(volume.?image.reference.orValue(''))))
          .filter(image, image != '' && (size(image) > 512 || !params.spec.allowedImagePrefixes.exists(prefix,
            image.startsWith(prefix) &&
            (prefix.endsWith('/') || image.substring(size(prefix)).matches('^(/|([:@][^/]*)?$)')))))
        ).filter(images, size(images) > 0)).filter(pods, size(pods) > 0)

  validations:
    # The budget.
    - expression: variables.scaling || !has(params.spec.maxTrials) || object.spec.numTrials <= params.spec.maxTrials
      reason: Forbidden
      messageExpression: >-
        'spec.numTrials: %s allows %d trials in a job, not %d; lower numTrials'
          .format([variables.policy, params.spec.maxTrials, object.spec.numTrials])

    - expression: "!has(params.spec.maxParallelTrials) || variables.parallelTrials <= params.spec.maxParallelTrials"
      reason: Forbidden
      messageExpression: >-
        'spec.parallelTrials: %s limits parallelTrials to %d, not %d; lower it'
          .format([variables.policy, params.spec.maxParallelTrials, variables.parallelTrials])

    - expression: >-
        variables.scaling || !has(params.spec.maxGPUHours) ||
        double(object.spec.?maxGPUHours.orValue('Infinity')) <= double(params.spec.maxGPUHours)
      reason: Forbidden
      messageExpression: >-
        'spec.maxGPUHours: %s allows a job %s GPU hours; set maxGPUHours to that or less'
          .format([variables.policy, params.spec.maxGPUHours])

    # Pods that cannot be counted are refused.
    - expression: "!variables.scaling || size(variables.maxResources) == 0"
      reason: Forbidden
      messageExpression: >-
        'spec.parallelTrials: %s limits resources, and a scale request does not show what a trial uses; '
          .format([variables.policy]) + 'edit spec.parallelTrials instead, as in: ' +
        'kubectl patch optjob %s -n %s --type merge -p \'{"spec":{"parallelTrials":%d}}\''
          .format([request.name, request.namespace, variables.parallelTrials])

    - expression: "!variables.limitsPods || variables.found"
      reason: Forbidden
      messageExpression: >-
        'spec.%s: %s limits resources or images, and cannot find the pods of this template; '
          .format([variables.field, variables.policy]) + 'use a kind that optjob knows'

    - expression: "!variables.limitsPods || variables.wellTyped"
      reason: Forbidden
      messageExpression: >-
        'spec.%s: %s limits resources or images, and cannot read the pod\'s resources and volumes; '
          .format([variables.field, variables.policy]) + 'write them as in any Pod'

    - expression: "!variables.limitsPods || !variables.wellTyped || variables.fits"
      reason: Forbidden
      messageExpression: >-
        'spec.%s: %s limits resources or images, and the template is too large to check; '
          .format([variables.field, variables.policy]) + 'use at most 256 containers and 256 volumes'

    - expression: "!variables.limitsPods || !variables.wellTyped || variables.hasQuantities"
      reason: Forbidden
      messageExpression: >-
        'spec.%s: %s limits resources or images, and cannot read what this template asks for; '
          .format([variables.field, variables.policy]) + 'write each quantity like 2, 500m or 4Gi'

    # Resources.
    - expression: size(variables.shortages) == 0 || variables.room > 0
      reason: Forbidden
      messageExpression: >-
        'spec.%s: one trial needs more %s than the %s that %s allows at once; ask for less, or for fewer pods'
          .format([variables.field, variables.scarcest, variables.maxResources[variables.scarcest],
            variables.policy])

    - expression: |-
        size(variables.shortages) == 0 ||
        variables.room == 0 // mutate:skip, as the validation above refuses that
      reason: Forbidden
      messageExpression: >-
        'spec.parallelTrials: %s allows %s %s at once, enough for %d of these trials; '.format([
          variables.policy, variables.maxResources[variables.scarcest], variables.scarcest, variables.room]) +
        'lower parallelTrials to %d, or ask for less in each'.format([variables.room])

    # Runtimes and images.
    - expression: >-
        !has(params.spec.allowedRuntimes) || !has(object.spec.trainJobTemplate) ||
        params.spec.allowedRuntimes.exists(runtime,
          runtime.kind == object.spec.trainJobTemplate.spec.runtimeRef.kind &&
          runtime.name == object.spec.trainJobTemplate.spec.runtimeRef.name)
      reason: Forbidden
      messageExpression: >-
        'spec.trainJobTemplate.spec.runtimeRef: %s does not allow %s %s; use %s'.format([variables.policy,
          object.spec.trainJobTemplate.spec.runtimeRef.kind, object.spec.trainJobTemplate.spec.runtimeRef.name,
          params.spec.allowedRuntimes.map(runtime, runtime.kind + ' ' + runtime.name).join(' or ')])

    - expression: size(variables.foreignImages) == 0
      reason: Forbidden
      messageExpression: >-
        'spec.%s: %s does not allow the image %s; use one under %s'.format([variables.field, variables.policy,
          variables.foreignImages[0][0][0], params.spec.allowedImagePrefixes.join(' or ')])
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
