# Refuses a value that its parameter cannot take, in `when` or in a starting point.
#
# These checks compare two lists, which is above the cost limit for a rule of the CRD. They run after those rules,
# and so may take each search space to be valid. Each variable named *Fault holds a message, or '' if all is well.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-search-space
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
        # The parameters and the starting points are immutable, and lowering numTrials must always pass.
        operations: [CREATE]
        scope: Namespaced
  matchConditions:
    - name: names-values
      expression: has(object.spec.startingPoints) || object.spec.parameters.exists(p, has(p.when))
  variables:
    - name: spec
      expression: dyn(object.spec)
    - name: names
      expression: variables.spec.parameters.map(p, p.name)
    # A search space has one key, its kind.
    - name: space
      expression: |-
        variables.spec.parameters.map(p, p.searchSpace.map(kind, {
          'name': p.name, 'kind': dyn(kind), 'domain': p.searchSpace[kind], 'index': dyn(variables.names.indexOf(p.name)),
          'numbers': dyn(p.searchSpace[kind].?values.orValue([]).map(v, double(v))),
          ?'when': p.?when, ?'parent': p.?when.optMap(w, dyn(variables.names.indexOf(w.parameter)))})[0])
    - name: points
      expression: variables.spec.?startingPoints.orValue([])
    - name: pointIndexes
      expression: "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19].filter(i, i < size(variables.points))"
    # For each point, its values in the order of the parameters, with '' where it has none.
    # indexOf is charged by the character for strings, which 20 points of 100 long names exceed, and by the item for optionals.
    - name: texts
      expression: |-
        variables.points.map(point, [point.parameters.map(a, optional.of(a.name))].map(given,
          variables.names.map(name, point.parameters[?given.indexOf(optional.of(name))].value.orValue('')))[0])
    # Each parameter of each point, in one list. CEL cannot flatten one.
    - name: cells
      expression: |-
        size(variables.points) == 0 ? [] : [variables.pointIndexes.map(i, variables.space.map(p, {
          'point': dyn(i), 'p': dyn(p), 'text': dyn(variables.texts[i][p.index]),
          'active': dyn(!has(p.when) || variables.texts[i][p.parent] in p.when.values)}))].map(l,
          l[0] + l[?1].orValue([]) + l[?2].orValue([]) + l[?3].orValue([]) + l[?4].orValue([]) + l[?5].orValue([])
          + l[?6].orValue([]) + l[?7].orValue([]) + l[?8].orValue([]) + l[?9].orValue([]) + l[?10].orValue([])
          + l[?11].orValue([]) + l[?12].orValue([]) + l[?13].orValue([]) + l[?14].orValue([]) + l[?15].orValue([])
          + l[?16].orValue([]) + l[?17].orValue([]) + l[?18].orValue([]) + l[?19].orValue([]))[0]
    # The pattern is that of the CRD's numbers. 24 characters is what the size of the history counts on.
    - name: numeric
      expression: |-
        variables.cells.map(c, c.text != '' && c.p.kind != 'categorical', {'cell': dyn(c), 'valid': dyn(size(c.text) <= 24 &&
          c.text.matches(r'^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?0*1?\d\d?)?|[1-9](\.\d*)?[eE][+-]?(2\d\d|30[0-7]))$'))})
    # The controller's arithmetic is decimal and CEL's is not. A number is sharp if its double stands for it alone:
    # an integer, or up to 15 digits. 0.30000000000000004 is not, and so is not taken for 0.3.
    - name: numbers
      expression: |-
        variables.numeric.filter(n, n.valid).map(n, n.cell).map(c, {
          'point': c.point, 'p': c.p, 'text': c.text, 'x': dyn(double(c.text)),
          'sharp': dyn(c.text.matches(r'^[+-]?(\d+|[0.]*(\d\.?){0,15}[0.]*([eE].*)?)$')),
          'inRange': dyn(double(c.text) >= double(c.p.domain.?min.orValue(c.text)) && double(c.text) <= double(c.p.domain.?max.orValue(c.text)))})
    - name: notWhole
      expression: |-
        variables.numbers.filter(n, n.inRange && n.p.domain.?type.orValue('') == 'Int' && !(n.sharp && n.x == double(int(n.x))))
    # Only a min or a step of many digits gives values that are not sharp.
    - name: offStep
      expression: |-
        variables.numbers.filter(n, n.inRange && has(n.p.domain.step) && [n.p.domain].all(range,
          range.type == 'Int' ? (int(n.x) - int(double(range.min))) % int(double(range.step)) != 0 :
          !n.sharp && [range.min, range.step].all(text, text.matches(r'^[+-]?[0.]*(\d\.?){0,7}[0.]*([eE].*)?$')) ||
          [[n.x / double(range.step), double(range.min) / double(range.step)]].all(q,
            [q[0] - q[1] - double(int(q[0] - q[1] + 0.5))].all(rest, rest * rest > 1e-30 * (q[0] * q[0] + q[1] * q[1])))))
    - name: identities
      expression: |-
        variables.texts.map(texts, variables.space.map(p,
          p.kind == 'categorical' || texts[p.index] == '' ? dyn(texts[p.index]) : dyn(double(texts[p.index]))))

    # The faults.
    - name: whenFault
      expression: |-
        variables.space.filter(p, has(p.when)).map(p,
            {'p': dyn(p), 'unknown': dyn(p.when.values.filter(v, !(v in variables.space[p.parent].domain.choices)))})
          .filter(w, size(w.unknown) > 0)[?0].optMap(w,
            'spec.parameters[%s].when.values: %s is not a choice of %s, so it never applies; spell it as in the choices, or remove it'
              .format([w.p.name, strings.quote(w.unknown[0]), w.p.when.parameter])).orValue('')
    - name: nameFault
      expression: |-
        variables.pointIndexes.map(i, variables.points[i].parameters.filter(a, !(a.name in variables.names))[?0].optMap(a,
          'spec.startingPoints[%d].parameters: %s is not a parameter; correct the name, or remove it'
            .format([i, strings.quote(a.name)])).orValue('')).filter(fault, fault != '')[?0].orValue('')
    - name: choiceFault
      expression: |-
        variables.cells.filter(c, c.text != '' && c.p.kind == 'categorical' && !(c.text in c.p.domain.choices))[?0].optMap(c,
          'spec.startingPoints[%d].parameters[%s].value: %s is not one of the choices; spell it as they do, or add it to them'
            .format([c.point, c.p.name, strings.quote(c.text)])).orValue('')
    - name: missingFault
      expression: |-
        variables.cells.filter(c, c.active && c.text == '')[?0].optMap(c,
          'spec.startingPoints[%d].parameters: %s has no value; add one, as a starting point sets every parameter that exists at it'
            .format([c.point, c.p.name])).orValue('')
    - name: inactiveFault
      expression: |-
        variables.cells.filter(c, !c.active && c.text != '')[?0].optMap(c,
          'spec.startingPoints[%d].parameters[%s]: its condition on %s does not hold at this point; remove the value'
            .format([c.point, c.p.name, c.p.when.parameter])).orValue('')
    - name: numberFault
      expression: |-
        variables.numeric.map(n, !n.valid, n.cell)[?0].optMap(c,
          'spec.startingPoints[%d].parameters[%s].value: %s is not a finite number of at most 24 characters; write it like "0.001" or "1e-3"'
            .format([c.point, c.p.name, strings.quote(c.text)])).orValue('')
    - name: rangeFault
      expression: |-
        variables.numbers.filter(n, !n.inRange)[?0].optMap(n,
          'spec.startingPoints[%d].parameters[%s].value: %s is %s; change it, or widen the range'.format([n.point, n.p.name, n.text,
            n.x < double(n.p.domain.?min.orValue(n.text)) ? 'below min ' + n.p.domain.min : 'above max ' + n.p.domain.max])).orValue('')
    - name: signFault
      expression: |-
        variables.numbers.filter(n, n.p.kind == 'logNormal' && n.x <= 0.0)[?0].optMap(n,
          'spec.startingPoints[%d].parameters[%s].value: logNormal has only values above 0; in place of %s give the value itself, not its logarithm'
            .format([n.point, n.p.name, n.text])).orValue('')
    - name: wholeFault
      expression: |-
        variables.notWhole[?0].optMap(n,
          'spec.startingPoints[%d].parameters[%s].value: %s is not a whole number; round it, or use type Float'
            .format([n.point, n.p.name, n.text])).orValue('')
    - name: stepFault
      expression: |-
        variables.offStep[?0].optMap(n,
          'spec.startingPoints[%d].parameters[%s].value: %s is not %s plus a multiple of the step %s; round it to one'
            .format([n.point, n.p.name, n.text, n.p.domain.min, n.p.domain.step])).orValue('')
    - name: discreteFault
      expression: |-
        variables.numbers.filter(n, n.p.kind == 'discrete' && !(n.sharp ? n.x in n.p.numbers : n.text in n.p.domain.values))[?0].optMap(n,
          'spec.startingPoints[%d].parameters[%s].value: %s is not one of the discrete values; use one of them, or add it to them'
            .format([n.point, n.p.name, n.text])).orValue('')
    - name: repeatFault
      expression: |-
        variables.numberFault != '' ? '' :
        variables.pointIndexes.filter(i, variables.identities.indexOf(variables.identities[i]) != i)[?0].optMap(i,
          'spec.startingPoints[%d]: this is the same point as startingPoints[%d]; remove one'
            .format([i, variables.identities.indexOf(variables.identities[i])])).orValue('')

  # The server reports the first that fails, so a cause stands before its effects: a wrong name also leaves a value missing.
  validations:
    - expression: variables.whenFault == ''
      messageExpression: variables.whenFault
      message: "spec.parameters: each of when.values must be a choice of when.parameter; correct or remove it"
    - expression: size(variables.points) <= object.spec.numTrials
      messageExpression: |-
        'spec.numTrials: the %d starting points count towards a budget of %d; raise numTrials, or remove some'
          .format([size(variables.points), object.spec.numTrials])
      message: "spec.numTrials: starting points count towards the budget; raise numTrials, or remove some"
    - expression: variables.nameFault == ''
      messageExpression: variables.nameFault
      message: "spec.startingPoints: each name must be that of a parameter; correct or remove it"
    - expression: variables.choiceFault == ''
      messageExpression: variables.choiceFault
      message: "spec.startingPoints: a categorical value must be one of the choices; spell it as they do"
    - expression: variables.missingFault == ''
      messageExpression: variables.missingFault
      message: "spec.startingPoints: a point sets every parameter that exists at it; add the missing value"
    - expression: variables.inactiveFault == ''
      messageExpression: variables.inactiveFault
      message: "spec.startingPoints: a point cannot set a parameter whose condition does not hold; remove the value"
    - expression: variables.numberFault == ''
      messageExpression: variables.numberFault
      message: "spec.startingPoints: a number must be finite and have at most 24 characters; write it like 0.001 or 1e-3"
    - expression: variables.rangeFault == ''
      messageExpression: variables.rangeFault
      message: "spec.startingPoints: a number must lie between min and max; change it, or widen the range"
    - expression: variables.signFault == ''
      messageExpression: variables.signFault
      message: "spec.startingPoints: logNormal has only values above 0; give the value itself, not its logarithm"
    - expression: variables.wholeFault == ''
      messageExpression: variables.wholeFault
      message: "spec.startingPoints: type Int takes whole numbers; round the value"
    - expression: variables.stepFault == ''
      messageExpression: variables.stepFault
      message: "spec.startingPoints: a number must be min plus a multiple of the step; round it to one"
    - expression: variables.discreteFault == ''
      messageExpression: variables.discreteFault
      message: "spec.startingPoints: a discrete value must be one of those listed; use one of them"
    - expression: variables.repeatFault == ''
      messageExpression: variables.repeatFault
      message: "spec.startingPoints: a starting point is tried once; remove the repeated one"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-search-space
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  policyName: optjob-search-space
  validationActions: [Deny]
