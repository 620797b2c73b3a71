# Refuses a value that its parameter cannot take, in `when` or in a starting point, and a search too large to
# store. These checks cost too much for rules of the CRD. They run after those, so each space is valid here.
# A line marked mutate:skip is a shortcut that changes no verdict.
#
# Each validation asks one question. Often a variable lists the offenders, and the message names the first.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-search-space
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
    - name: new-search-or-more-trials
      expression: |- # Generated from $newSearchOrTrials in api/shared.yaml.
        request.operation == 'CREATE' ||
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
         'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
          dyn(object.spec)[?field] != dyn(oldObject.spec)[?field]) ||
        object.spec.numTrials > oldObject.spec.numTrials ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))

  variables:
    # Size. The job and its whole history must fit in one object of etcd.
    - name: bytesOf
      expression: |- # Generated from $recordSizes in api/shared.yaml.
        {'record': 370, 'parameter': 23, 'metric': 47, 'outputs': 13, 'output': 23,
         'rungs': 227, 'front': 36, 'parent': 50, 'repeat': 12}

    # A sampled number has at most 24 characters. JSON spells some characters of a choice in six bytes,
    # so all count as that but for letters, and for ASCII other than controls and " & ' < > [ \ ] ^.
    - name: parameterBytes
      expression: >-
        object.spec.parameters.map(p, variables.bytesOf.parameter + size(p.name) +
          p.searchSpace.?categorical.choices.or(p.searchSpace.?discrete.values)
            .optMap(values, values.map(value,
              size(bytes(value)) + 5 * size(value.findAll('[^ !#-%(-;=?-Z_-~\\pL]'))).max())
            .orValue(24)).sum()

    - name: metricBytes
      expression: >-
        (object.spec.objectives.map(o, o.metric) + object.spec.?metrics.additional.orValue([]))
          .map(name, variables.bytesOf.metric + size(bytes(name))).sum()

    - name: outputBytes
      expression: >-
        !object.spec.?metrics.outputs.hasValue() ? 0 : variables.bytesOf.outputs +
        object.spec.metrics.outputs.map(o, variables.bytesOf.output + size(bytes(o.name)) + o.maxLength).sum()

    - name: recordBytes
      expression: >-
        variables.bytesOf.record + variables.parameterBytes + variables.metricBytes + variables.outputBytes +
        (size(object.spec.objectives) > 1 ? variables.bytesOf.front : 0) +
        (has(object.spec.pruneAlgorithm) ? variables.bytesOf.rungs : 0) +
        (has(object.spec.repeats) ? variables.bytesOf.repeat : 0) +
        (object.spec.?searchAlgorithm.pbt.hasValue() ? variables.bytesOf.parent : 0)

    # Printed, the spec is as long as in JSON, but for the three characters that JSON escapes.
    - name: printed
      expression: "'%s'.format([dyn(object.spec)])"

    - name: specBytes
      expression: size(bytes(variables.printed)) + 5 * size(variables.printed.findAll('[<>&]'))

    # What is left for the history of the 1,500,000 bytes that etcd takes. 50,000 are always set aside, which
    # is enough for a small spec and for status.result, a copy of one record. A larger spec counts in full,
    # with the copy of up to 256 KiB that client-side apply keeps, and so does a larger record.
    - name: historyBytes
      expression: >-
        1500000 - [50000, variables.specBytes + [variables.specBytes, 262144].min()].max() -
        (variables.recordBytes > 50000 ? variables.recordBytes : 0)

    # How many starting points have had their turn. Where the status does not say, each record has taken one.
    - name: taken
      expression: >-
        request.operation == 'CREATE' ? 0 :
        oldObject.?status.startingPointsTaken.orValue(
          [size(oldObject.spec.?startingPoints.orValue([])), size(oldObject.?status.trials.orValue([]))].min())

    # The points that still wait. CEL has no range(), and there are at most 100.
    - name: waiting
      expression: >-
        !has(object.spec.startingPoints) ? [] :
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
         25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
         50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74,
         75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99]
          .filter(i, variables.taken <= i && i < size(object.spec.startingPoints))
          .map(i, object.spec.startingPoints[i].parameters)

    # The server limits what a policy may cost, so a validation refuses more values than this.
    - name: fits
      expression: size(variables.waiting) * size(object.spec.parameters) <= 2000

    - name: names
      expression: dyn(object.spec.parameters.map(p, p.name))

    - name: unknownNames
      expression: >-
        variables.waiting.map(point, point.map(given, given.name).filter(name, !(name in variables.names)))
          .filter(names, size(names) > 0)

    # Each waiting point as a list of texts in the order of the parameters, with '' where it has none:
    # indexOf then gives -1, and [?-1] nothing. The names are wrapped because the server bills a search
    # among strings by their length.
    - name: texts
      expression: >-
        (variables.fits ? variables.waiting : [])
          .map(point, {'names': dyn(point.map(given, optional.of(given.name))), 'given': dyn(point)})
          .map(point, variables.names.map(name,
            point.given[?point.names.indexOf(optional.of(name))].value.orValue('')))

    # Each parameter with what the checks below need. Its range is empty if it has a list of values.
    - name: parameters
      expression: >-
        dyn(object.spec).parameters.map(p, {
          'name': p.name,
          'index': dyn(variables.names.indexOf(p.name)),
          'space': p.searchSpace,
          'range': p.searchSpace.?uniform.or(p.searchSpace.?logUniform)
            .or(p.searchSpace.?normal).or(p.searchSpace.?logNormal).orValue({})})

    # The two places that name values of a parameter: the starting points, and another parameter's `when`.
    - name: mentions
      expression: |-
        (size(variables.texts) > 0 ? variables.parameters : []) // mutate:skip
          .map(p, {
          'path': dyn('spec.startingPoints'),
          'parameter': dyn(p),
          'texts': dyn(variables.texts.map(point, point[p.index]).filter(text, text != ''))}) +
        object.spec.parameters.filter(child, has(child.when)).map(child, {
          'path': dyn('spec.parameters[' + child.name + '].when.values'),
          'parameter': dyn(variables.parameters[variables.names.indexOf(child.when.parameter)]),
          'texts': dyn(child.when.values)})

    - name: notChoices
      expression: >-
        variables.mentions.filter(m, has(m.parameter.space.categorical) &&
          m.texts.exists(text, !(text in m.parameter.space.categorical.choices)))

    - name: numberPattern
      expression: |- # Generated from $number in api/shared.yaml.
        r'^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?0*1?\d\d?)?|[1-9](\.\d*)?[eE][+-]?(2\d\d|30[0-7]))$'

    - name: notNumbers
      expression: >-
        variables.mentions.filter(m, !has(m.parameter.space.categorical) &&
          m.texts.exists(text, size(text) > 24 || !text.matches(variables.numberPattern)))

    # The mentions of numbers. While one is no number, there is nothing to compare.
    - name: numbers
      expression: >-
        size(variables.notNumbers) > 0 ? [] :
        variables.mentions.filter(m, !has(m.parameter.space.categorical)).map(m, {
          'path': m.path, 'name': m.parameter.name, 'space': m.parameter.space, 'range': m.parameter.range,
          'listed': dyn(m.parameter.space.?discrete.values.orValue([]).map(text, double(text))),
          'values': dyn(m.texts.map(text, double(text)))})

    - name: outside
      expression: >-
        variables.numbers.filter(n, n.values.exists(x,
          has(n.range.min) && x < double(n.range.min) ||
          has(n.range.max) && x > double(n.range.max) ||
          has(n.space.logNormal) && x <= 0.0 ||
          has(n.space.discrete) && !(x in n.listed)))

    # A value of an Int must be whole. One of a stepped range must be within a rounding error of the nearest
    # step, of which the controller is the exact judge. Outside its range, a value may be too large for int().
    - name: betweenSteps
      expression: >-
        size(variables.outside) > 0 ? [] :
        variables.numbers.filter(n,
          n.range.?type.orValue('') == 'Int' && n.values.exists(x, x != double(int(x))) ||
          has(n.range.step) && n.values
            .map(x, (x - double(n.range.min)) / double(n.range.step))
            .map(steps, (steps - double(int(steps + 0.5))) * double(n.range.step))
            .exists(rest, [rest, -rest].max() > 1e-15 * [double(n.range.max), -double(n.range.min)].max()))

    # Points and conditions with numbers in place of their texts, so that 1e-3 equals 0.001.
    - name: points
      expression: >-
        size(variables.notNumbers) > 0 ? [] :
        variables.texts.map(point, variables.parameters.map(p,
          has(p.space.categorical) || point[p.index] == '' ? point[p.index] : dyn(double(point[p.index]))))

    - name: conditions
      expression: >-
        size(variables.points) == 0 ? [] :
        object.spec.parameters.filter(child, has(child.when)).map(child, {
          'child': dyn(variables.parameters[variables.names.indexOf(child.name)]),
          'parent': dyn(variables.parameters[variables.names.indexOf(child.when.parameter)]),
          'texts': dyn(child.when.values)
        }).map(c, {'child': c.child, 'parent': c.parent,
          'values': has(c.parent.space.categorical) ? c.texts : dyn(c.texts.map(text, double(text)))})

    - name: leftOut
      expression: |-
        size(variables.points) == 0 ? [] : // mutate:skip
        variables.parameters.filter(p, !has(object.spec.parameters[p.index].when) &&
          variables.points.exists(point, point[p.index] == '')).map(p, p.name) +
        variables.conditions.filter(c, variables.points.exists(point,
          point[c.parent.index] in c.values && point[c.child.index] == '')).map(c, c.child.name)

    - name: setInVain
      expression: >-
        variables.conditions.filter(c, variables.points.exists(point,
          !(point[c.parent.index] in c.values) && point[c.child.index] != ''))

    # The values that a point has, in their order, tell it from any other. A record lists them in the same way.
    - name: identities
      expression: variables.points.map(point, point.filter(value, value != ''))

    - name: categoricalNames
      expression: dyn(object.spec.parameters.filter(p, has(p.searchSpace.categorical)).map(p, p.name))

    - name: liveTrials
      expression: >-
        dyn(oldObject.?status.trials.orValue([]).filter(t, !(t.state in ['Failed', 'EarlyStopped']))
          .map(t, t.?parameters.orValue([]).map(given,
            given.name in variables.categoricalNames ? dyn(given.value) : dyn(double(given.value)))))

    # In a constraint, a discrete parameter is an int while all its values are whole numbers.
    - name: noLongerWhole
      expression: >-
        request.operation == 'CREATE' ? [] :
        variables.parameters.filter(p, has(p.space.discrete) &&
          object.spec.?constraints.orValue([]).exists(c, c.rule.matches(r'\b' + p.name + r'\b')) &&
          oldObject.spec.parameters[p.index].searchSpace.discrete.values.all(v, v.matches(r'^[+-]?\d{1,18}$')) &&
          !p.space.discrete.values.all(v, v.matches(r'^[+-]?\d{1,18}$')))

  validations:
    # Size.
    - expression: variables.recordBytes <= variables.historyBytes
      messageExpression: >-
        'spec: its %d bytes leave no room for a trial in one object; move long text to a ConfigMap or an image'
          .format([variables.specBytes])

    - expression: object.spec.numTrials * variables.recordBytes <= variables.historyBytes
      messageExpression: >-
        'spec.numTrials: the history of %d trials might not fit in one object; lower numTrials to %d, '
          .format([object.spec.numTrials, [0, variables.historyBytes / variables.recordBytes].max()]) +
        'or use a shorter spec with fewer parameters and metrics'

    # Values.
    - expression: size(variables.notChoices) == 0
      messageExpression: >-
        '%s: %s is not one of the choices of %s; spell it as they do, or add it to them'.format([
          variables.notChoices[0].path,
          strings.quote(variables.notChoices[0].texts.filter(text,
            !(text in variables.notChoices[0].parameter.space.categorical.choices))[0]),
          variables.notChoices[0].parameter.name])

    - expression: size(variables.notNumbers) == 0
      messageExpression: >-
        '%s: a value of %s is not a finite number of at most 24 characters; write it like "0.001" or "1e-3"'
          .format([variables.notNumbers[0].path, variables.notNumbers[0].parameter.name])

    - expression: size(variables.outside) == 0
      messageExpression: >-
        '%s: a value of %s lies outside %s; change it, or widen the search space'
          .format([variables.outside[0].path, variables.outside[0].name, variables.outside[0].space])

    - expression: size(variables.betweenSteps) == 0
      messageExpression: >-
        '%s: a value of %s lies between those of %s; round it to one'
          .format([variables.betweenSteps[0].path, variables.betweenSteps[0].name, variables.betweenSteps[0].range])

    - expression: size(variables.noLongerWhole) == 0
      messageExpression: >-
        'spec.parameters[%s].searchSpace: a constraint reads it as an int; append only whole numbers, such as 64'
          .format([variables.noLongerWhole[0].name])

    # Repeats. Without top, one point must have all its runs.
    - expression: >-
        !has(object.spec.repeats) ||
        object.spec.repeats.?top.orValue(1) * object.spec.repeats.count <= object.spec.numTrials
      messageExpression: >-
        'spec.numTrials: repeats needs %d trials, as each run counts; raise numTrials, or repeat less'
          .format([object.spec.repeats.?top.orValue(1) * object.spec.repeats.count])

    - expression: >-
        !has(object.spec.repeats) ||
        size(variables.waiting) + object.spec.repeats.?top.orValue(size(variables.waiting)) *
          (object.spec.repeats.count - 1) <= object.spec.numTrials
      message: >-
        spec.numTrials: the budget is too small for the starting points and the runs that repeats adds;
        raise numTrials, or remove some

    # Starting points.
    - expression: size(variables.waiting) == 0 || size(object.spec.startingPoints) <= object.spec.numTrials
      messageExpression: >-
        'spec.numTrials: the %d starting points count towards a budget of %d; raise numTrials, or remove some'
          .format([size(object.spec.startingPoints), object.spec.numTrials])

    - expression: variables.fits
      message: >-
        spec.startingPoints: too many values to check; let the waiting points times the parameters be at most
        2000, and append the rest once those have started

    - expression: size(variables.unknownNames) == 0
      messageExpression: >-
        'spec.startingPoints: %s is not a parameter; correct the name, or remove it'
          .format([strings.quote(variables.unknownNames[0][0])])

    - expression: size(variables.leftOut) == 0
      messageExpression: >-
        'spec.startingPoints: %s has no value; add one, as a point sets every parameter that exists at it'
          .format([variables.leftOut[0]])

    - expression: size(variables.setInVain) == 0
      messageExpression: >-
        'spec.startingPoints: %s is set where its condition on %s does not hold; remove the value'
          .format([variables.setInVain[0].child.name, variables.setInVain[0].parent.name])

    # A job that is restored, which is suspended or marked as a copy, may hold points that were tried again.
    - expression: >-
        request.operation == 'CREATE' && (object.spec.suspend ||
          object.metadata.?annotations[?'trainer.kubeflow.org/history'] == optional.of(object.metadata.name)) ||
        variables.identities.all(point, variables.identities.exists_one(other, other == point))
      message: "spec.startingPoints: the same point stands twice; remove one"

    - expression: "!variables.identities.exists(point, point in variables.liveTrials)"
      message: >-
        spec.startingPoints: a trial at this point has succeeded or is under way; only a point whose trials
        failed or were stopped is tried again, and repeats runs the others again

    # The CRD lets no other kind of choice go.
    - expression: >-
        object.spec.parameters.filter(p, p.searchSpace.?categorical.type == optional.of('JSON')).all(p,
          oldObject.?spec.parameters.orValue([]).filter(old, old.name == p.name).all(old,
            old.searchSpace.categorical.choices.all(choice,
              choice in dyn(p.searchSpace.categorical.choices) ||
              !oldObject.?status.trials.orValue([]).exists(trial,
                trial.?parameters.orValue([]).exists(had, had.name == p.name && had.value == choice)))))
      message: "spec.parameters: a trial has had a choice that is now missing; put it back"

    # The product is allowed its rounding error, so that 0.1 to 0.3 spans a factor of 3.
    - expression: >-
        !object.spec.?searchAlgorithm.hyperband.hasValue() ||
        variables.parameters.filter(p, p.name == object.spec.searchAlgorithm.hyperband.resourceParameter).all(p,
          double(p.range.min) > 0.0 && double(p.range.max) * (1.0 + 1e-12) >=
          double(p.range.min) * double(object.spec.searchAlgorithm.hyperband.reductionFactor))
      message: >-
        spec.searchAlgorithm.hyperband.resourceParameter: hyperband needs min > 0 for its resource, and reruns
        a trial with reductionFactor times as much, so max must be at least that many times min; change the
        range, or lower reductionFactor
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-search-space
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-search-space
  validationActions: [Deny]
