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
  - {name: repeat, bytes: 12, manual: "`repeat`, with `repeats`"}

# CEL. $recordSize and its like are the sizes above, and $knownKinds and $pipelineKinds are made from api/kinds.yaml.
expressions:
  # Within 64 characters an exponent below 200 cannot overflow; larger ones need scientific notation.
  numberSyntax: |-
    [+-]?((\d+\.?\d*|\.\d+)([eE][+-]?0*1?\d\d?)?|[1-9](\.\d*)?[eE][+-]?(2\d\d|30[0-7]))
  number: |-
    r'^$numberSyntax$'

  # The resources that count as GPUs.
  accelerator: |-
    r'/gpu(\.shared)?$|^nvidia\.com/mig-|^google\.com/tpu$|^habana\.ai/gaudi$|^aws\.amazon\.com/neuron$'

  recordSizes: |-
    {'record': $recordSize, 'parameter': $parameterSize, 'metric': $metricSize, 'outputs': $outputsSize, 'output': $outputSize,
     'rungs': $rungsSize, 'front': $frontSize, 'parent': $parentSize, 'repeat': $repeatSize}

  # An edit of what is searched is judged as a new job is.
  newSearch: |-
    request.operation == 'CREATE' ||
    ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
     'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
      dyn(object.spec)[?field] != dyn(oldObject.spec)[?field])
  addsTrials: |-
    object.spec.numTrials > oldObject.spec.numTrials ||
    size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))
  raisesLimit: |-
    has(oldObject.spec.maxFailedTrials) && !has(object.spec.maxFailedTrials) ||
    object.spec.?maxFailedTrials.orValue(0) > oldObject.spec.?maxFailedTrials.orValue(9) ||
    ['activeDeadlineSeconds', 'maxTrialsWithoutImprovement', 'maxGPUHours'].exists(limit,
      double(dyn(object.spec)[?limit].orValue(dyn('Infinity'))) >
      double(dyn(oldObject.spec)[?limit].orValue(dyn('Infinity'))))

  newSearchOrTrials: |-
    $newSearch ||
    $addsTrials
  grantsBudget: |-
    $newSearchOrTrials ||
    $raisesLimit
  startsTrials: |-
    request.?subResource.orValue('') == 'scale' ?
      dyn(object).?spec.replicas.orValue(0) > dyn(oldObject).?spec.replicas.orValue(0) :
    $grantsBudget ||
    object.spec.parallelTrials > oldObject.spec.parallelTrials ||
    oldObject.spec.suspend && !object.spec.suspend

  templateField: |-
    ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(field, field in dyn(object.spec))[0]
  workloadKind: |-
    object.spec.?workloadTemplate.apiVersion.orValue('').find('^.*/') +
    object.spec.?workloadTemplate.kind.orValue('')
