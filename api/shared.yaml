# What the CRD's rules, the policies, the controller and the manual have in common. make generate copies it to each.

# The most bytes that each part of a trial's record takes in JSON, names and values aside.
recordSize:
  - {name: record, bytes: 370, manual: "Its fixed fields, and its entry in `managedFields`"}
  - {name: growth, bytes: 225, manual: "Of those, what it gains after it is added"}
  - {name: parameter, bytes: 23, manual: "Each parameter, plus its name and its longest value"}
  - {name: metric, bytes: 47, manual: "Each metric, plus its name"}
  - {name: outputs, bytes: 13, manual: "The list of outputs, if there is one"}
  - {name: output, bytes: 23, manual: "Each output, plus its name and its `maxLength`"}
  - {name: rungs, bytes: 227, manual: "The rungs, under a pruner"}
  - {name: front, bytes: 36, manual: "Its name in `paretoFront`, with several objectives"}
  - {name: parent, bytes: 50, manual: "`parentTrial`, under `pbt`"}

# CEL. $spec is the job's spec, $recordSize and its like are the sizes above, and $podsFields is from api/kinds.yaml.
expressions:
  # Within 64 characters an exponent below 200 cannot overflow; larger ones need scientific notation.
  number: |-
    r'^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?0*1?\d\d?)?|[1-9](\.\d*)?[eE][+-]?(2\d\d|30[0-7]))$'

  # The resources that count as GPUs.
  accelerator: |-
    r'/gpu(\.shared)?$|^nvidia\.com/mig-|^google\.com/tpu$|^habana\.ai/gaudi$|^aws\.amazon\.com/neuron$'

  # A sampled number has at most 24 characters. JSON spells some characters of a choice in six bytes.
  recordBytes: |-
    ($recordSize + $spec.parameters.map(p, $parameterSize + size(p.name) + (
      has(p.searchSpace.categorical) ? p.searchSpace.categorical.choices.map(c, size(bytes(c)) + 5 * size(c.findAll('[^ !#-%(-;=?-Z_-~\\pL]'))).max() :
      has(p.searchSpace.discrete) ? p.searchSpace.discrete.values.map(v, size(v)).max() : 24)).sum()
    + $spec.objectives.map(o, $metricSize + size(bytes(o.metric))).sum() + (size($spec.objectives) > 1 ? $frontSize : 0)
    + ($spec.?metrics.additional.hasValue() ? $spec.metrics.additional.map(m, $metricSize + size(bytes(m))).sum() : 0)
    + ($spec.?metrics.outputs.hasValue() ? $outputsSize + $spec.metrics.outputs.map(o, $outputSize + size(bytes(o.name)) + o.maxLength).sum() : 0)
    + (has($spec.pruneAlgorithm) ? $rungsSize : 0) + ($spec.?searchAlgorithm.pbt.hasValue() ? $parentSize : 0))

  # Without maxFailedTrials a job ends once its first 10 trials have failed, so setting it above 9 is a raise too.
  grantsBudget: |-
    request.operation == 'CREATE' || object.spec.numTrials > oldObject.spec.numTrials ||
    (has(object.spec.maxFailedTrials) ? object.spec.maxFailedTrials > oldObject.spec.?maxFailedTrials.orValue(9) : has(oldObject.spec.maxFailedTrials)) ||
    object.spec.?activeDeadlineSeconds.orValue(4294967296) > oldObject.spec.?activeDeadlineSeconds.orValue(4294967296) ||
    object.spec.?maxTrialsWithoutImprovement.orValue(1001) > oldObject.spec.?maxTrialsWithoutImprovement.orValue(1001) ||
    double(object.spec.?maxGPUHours.orValue('Infinity')) > double(oldObject.spec.?maxGPUHours.orValue('Infinity')) ||
    size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))
  startsTrials: |-
    request.?subResource.orValue('') == 'scale' ? dyn(object).?spec.replicas.orValue(0) > dyn(oldObject).?spec.replicas.orValue(0) :
    $grantsBudget ||
    object.spec.parallelTrials > oldObject.spec.parallelTrials || oldObject.spec.suspend && !object.spec.suspend

  # These four bring every kind of template into one shape. A pod has a path, its template, and the group that says how many there are.
  workload: |-
    has(object.spec.workloadTemplate) ? dyn(object.spec.workloadTemplate.spec) : dyn({})
  podsField: |-
    !has(object.spec.workloadTemplate) ? '' : $podsFields
    [?(object.spec.workloadTemplate.apiVersion.find('^.*/') + object.spec.workloadTemplate.kind)].orValue('')
  # CEL cannot flatten a list. A TrainJob has at most 16 patches.
  jobs: |-
    has(object.spec.jobTemplate) ? [{'path': dyn('spec.jobTemplate'), 'group': dyn({'template': object.spec.jobTemplate})}] :
    variables.podsField == 'replicatedJobs' ? variables.workload.?replicatedJobs.orValue([]).map(j,
      {'path': dyn('spec.workloadTemplate.spec.replicatedJobs[%s].template'.format([j.?name.orValue('')])), 'group': j}) :
    !object.spec.?trainJobTemplate.spec.runtimePatches.hasValue() ? [] :
    [object.spec.trainJobTemplate.spec.runtimePatches.map(p, p.?trainingRuntimeSpec.template.spec.replicatedJobs.orValue([]).map(j, {'group': dyn(j),
      'path': dyn('spec.trainJobTemplate.spec.runtimePatches[%s].trainingRuntimeSpec.template.spec.replicatedJobs[%s].template'.format([p.manager, j.name]))}))
      + [[], [], [], [], [], [], [], [], [], [], [], [], [], [], [], []]]
      .map(l, l[0] + l[1] + l[2] + l[3] + l[4] + l[5] + l[6] + l[7] + l[8] + l[9] + l[10] + l[11] + l[12] + l[13] + l[14] + l[15])[0]
  pods: |-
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
