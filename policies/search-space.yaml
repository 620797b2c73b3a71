# Refuses a value that its parameter cannot take, in `when` or in a starting point, and a search too large to store.
# These checks cost too much for rules of the CRD. They run after those, and so may take each search space to be valid.
#
# CEL cannot flatten a list. So a variable named *Faults joins its messages, a line for each, and is '' if all is well.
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
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
    - name: adds-trials
      expression: >-
        request.operation == 'CREATE' || object.spec.numTrials > oldObject.spec.numTrials ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))
  variables:
    # The printed form is as long as JSON, but for the characters that JSON escapes. Client-side apply keeps a copy of up to 256 KiB.
    - name: specBytes
      expression: |-
        ['%s'.format([dyn(object.spec)])].map(text, size(text) > 1500000 ? size(text) :
          [size(bytes(text)) + 5 * size(text.findAll('[<>&]', 300000))].map(n, n + [n, 262144].min())[0])[0]
    - name: recordBytes
      expression: |- # Generated from $recordBytes in api/shared.yaml.
        (370 + object.spec.parameters.map(p, 23 + size(p.name) + (
          has(p.searchSpace.categorical) ? p.searchSpace.categorical.choices.map(c, size(bytes(c)) + 5 * size(c.findAll('[^ !#-%(-;=?-Z_-~\\pL]'))).max() :
          has(p.searchSpace.discrete) ? p.searchSpace.discrete.values.map(v, size(v)).max() : 24)).sum()
        + object.spec.objectives.map(o, 47 + size(bytes(o.metric))).sum() + (size(object.spec.objectives) > 1 ? 36 : 0)
        + (object.spec.?metrics.additional.hasValue() ? object.spec.metrics.additional.map(m, 47 + size(bytes(m))).sum() : 0)
        + (object.spec.?metrics.outputs.hasValue() ? 13 + object.spec.metrics.outputs.map(o, 23 + size(bytes(o.name)) + o.maxLength).sum() : 0)
        + (has(object.spec.pruneAlgorithm) ? 227 : 0) + (object.spec.?searchAlgorithm.pbt.hasValue() ? 50 : 0))
    # status.result repeats one record. There is room to spare for that, unless long choices make it large.
    - name: resultBytes
      expression: "variables.recordBytes > 50000 ? variables.recordBytes : 0"
    - name: numberPattern
      expression: |- # Generated from $number in api/shared.yaml.
        r'^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?0*1?\d\d?)?|[1-9](\.\d*)?[eE][+-]?(2\d\d|30[0-7]))$'
    - name: names
      expression: object.spec.parameters.map(p, p.name)
    # A search space has one key, its kind.
    - name: space
      expression: |-
        object.spec.parameters.map(p, dyn(p.searchSpace).map(kind, {
          'name': dyn(p.name), 'kind': dyn(kind), 'domain': dyn(p.searchSpace)[kind], 'index': dyn(variables.names.indexOf(p.name)),
          'numbers': dyn(p.searchSpace.?discrete.values.orValue([]).map(v, double(v))),
          ?'when': p.?when.optMap(w, dyn(w)), ?'parent': p.?when.optMap(w, dyn(variables.names.indexOf(w.parameter)))})[0])
    - name: grows
      expression: request.operation == 'CREATE' || size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))
    - name: hasValues
      expression: variables.grows && (has(object.spec.startingPoints) || object.spec.parameters.exists(p, has(p.when)))
    # Only the starting points that wait for their turn are looked at. The cost budget allows 2,000 values.
    - name: taken
      expression: |-
        request.operation == 'CREATE' ? 0 :
        oldObject.?status.startingPointsTaken.orValue([size(oldObject.spec.?startingPoints.orValue([])), size(oldObject.?status.trials.orValue([]))].min())
    - name: waiting
      expression: size(object.spec.?startingPoints.orValue([])) - variables.taken
    - name: tooMany
      expression: |-
        variables.waiting * size(variables.names) > 2000 ||
        variables.space.map(p, has(p.when) && variables.space[p.parent].kind != 'categorical', size(p.when.values)).sum() > 1000
    # Each has a path, and its values in the order of the parameters, with '' where it has none. indexOf costs less on optionals.
    - name: points
      expression: |-
        !variables.hasValues || variables.tooMany ? [] : [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]].map(digits, digits.map(tens, digits.map(ones, 10 * tens + ones)))
          .map(l, l[0] + l[1] + l[2] + l[3] + l[4] + l[5] + l[6] + l[7] + l[8] + l[9])[0]
          .map(i, variables.taken <= i && i < variables.taken + variables.waiting, [object.spec.startingPoints[i].parameters].map(given, {
            'path': dyn('spec.startingPoints[%d]'.format([i])), 'given': dyn(given), 'texts': dyn([given.map(a, optional.of(a.name))].map(keys,
              variables.names.map(name, given[?keys.indexOf(optional.of(name))].value.orValue('')))[0])})[0])
    - name: nameFaults
      expression: |-
        variables.points.map(point, point.given.map(a, !(a.name in variables.names),
          '%s.parameters: %s is not a parameter; correct the name, or remove it\n'.format([point.path, strings.quote(a.name)])).join()).join()
    # Every text that stands for a value of a parameter, in lists: one for each condition, and one for each point.
    - name: mentions
      expression: |-
        !variables.hasValues || variables.tooMany || variables.nameFaults != '' ? [] : variables.space.map(p, has(p.when), [dyn('spec.parameters[%s].when.values'.format([p.name]))].map(path,
          p.when.values.map(text, variables.space[p.parent].kind != 'categorical' || !(text in variables.space[p.parent].domain.choices),
            {'path': path, 'p': dyn(variables.space[p.parent]), 'text': dyn(text)}))[0]) +
        variables.points.map(point, variables.space.map(p, point.texts[p.index] != '',
          {'path': dyn(point.path + '.parameters[' + p.name + '].value'), 'p': dyn(p), 'text': point.texts[p.index]}))
    - name: textFaults
      expression: |-
        variables.mentions.map(l, l.filter(m, m.p.kind == 'categorical' ? !(m.text in m.p.domain.choices) : size(m.text) > 24 || !m.text.matches(variables.numberPattern))[?0].optMap(m,
          m.p.kind != 'categorical' ? '%s: %s is not a finite number of at most 24 characters; write it like "0.001" or "1e-3"\n'.format([m.path, strings.quote(m.text)]) :
          m.path.endsWith('.values') ? '%s: %s is not a choice of %s, so it never applies; spell it as in the choices, or remove it\n'.format([m.path, strings.quote(m.text), m.p.name]) :
          '%s: %s is not one of the choices; spell it as they do, or add it to them\n'.format([m.path, strings.quote(m.text)])).orValue('')).join()
    - name: values
      expression: |-
        variables.nameFaults + variables.textFaults != '' ? [] : variables.points.map(point, {'path': point.path,
          'of': dyn(variables.space.map(p, p.kind == 'categorical' || point.texts[p.index] == '' ? point.texts[p.index] : dyn(double(point.texts[p.index]))))})
    - name: presenceFaults
      expression: |-
        size(variables.values) == 0 ? '' : [variables.space.map(p, !has(p.when) ? dyn([]) :
          variables.space[p.parent].kind == 'categorical' ? p.when.values : dyn(p.when.values.map(text, double(text))))].map(conditions,
          variables.values.map(point, variables.space.map(p, (!has(p.when) || point.of[p.parent] in conditions[p.index]) == (point.of[p.index] == ''),
            point.of[p.index] == '' ? '%s.parameters: %s has no value; add one, as a starting point sets every parameter that exists at it\n'.format([point.path, p.name]) :
            '%s.parameters[%s]: its condition on %s does not hold at this point; remove the value\n'.format([point.path, p.name, p.when.parameter])).join()).join())[0]
    # The controller's arithmetic is decimal and CEL's is not. A number is exact if its double stands for it alone:
    # an integer, or up to 15 digits. 0.30000000000000004 is not, and so is not taken for 0.3.
    - name: numbers
      expression: |-
        variables.textFaults != '' ? [] : variables.mentions.map(l, l.map(m, m.p.kind != 'categorical', {'path': m.path, 'p': m.p, 'text': m.text, 'x': dyn(double(m.text)),
          'exact': dyn(m.text.matches(r'^[+-]?(\d+|[0.]*(\d\.?){0,15}[0.]*([eE].*)?)$'))}))
    - name: numberFaults
      expression: |-
        variables.numbers.map(l, l.map(n, [n.p.domain].map(range,
          has(range.min) && n.x < double(range.min) ? 'is below min %s; change it, or widen the range'.format([range.min]) :
          has(range.max) && n.x > double(range.max) ? 'is above max %s; change it, or widen the range'.format([range.max]) :
          n.p.kind == 'logNormal' && n.x <= 0.0 ? 'is not above 0, as all values of logNormal are; give the value itself, not its logarithm' :
          n.p.kind == 'discrete' && !(n.exact ? n.x in n.p.numbers : n.text in range.values) ? 'is not one of the discrete values; use one of them, or add it to them' :
          range.?type.orValue('') == 'Int' && !(n.exact && n.x == double(int(n.x))) ? 'is not a whole number; round it, or use type Float' :
          has(range.step) && (range.type == 'Int' ? (int(n.x) - int(double(range.min))) % int(double(range.step)) != 0 :
            !n.exact && [range.min, range.step].all(text, text.matches(r'^[+-]?[0.]*(\d\.?){0,7}[0.]*([eE].*)?$')) ||
            [[n.x / double(range.step), double(range.min) / double(range.step)]].all(q,
              [q[0] - q[1] - double(int(q[0] - q[1] + 0.5))].all(rest, rest * rest > 1e-30 * (q[0] * q[0] + q[1] * q[1])))) ?
            'is not %s plus a multiple of the step %s; round it to one'.format([range.min, range.step]) : ''
        ).map(fault, fault != '', '%s: %s %s\n'.format([n.path, n.text, fault])).join()).join()).join()
    # The values of a point's parameters, in their order, tell it from any other.
    - name: identities
      expression: variables.values.map(point, point.of.filter(value, value != ''))
    - name: liveTrials
      expression: |-
        request.operation == 'CREATE' || size(variables.values) == 0 ? dyn([]) : [dyn(variables.space.map(p, p.kind == 'categorical', p.name))].map(textual,
          dyn(oldObject.?status.trials.orValue([]).map(t, !(t.state in ['Failed', 'EarlyStopped']),
            t.?parameters.orValue([]).map(a, a.name in textual ? dyn(a.value) : dyn(double(a.value))))))[0]
    # A job is restored suspended, and may hold points that were tried again.
    - name: repeatFaults
      expression: |-
        request.operation == 'CREATE' && object.spec.suspend ? '' : variables.values.map(point, [point.of.filter(value, value != '')].map(identity, [variables.values[variables.identities.indexOf(identity)].path].map(first,
          first != point.path ? '%s: this is the same point as %s; remove one\n'.format([point.path, first.substring(5)]) :
          identity in variables.liveTrials ? '%s: a trial at this point has succeeded or is under way; only a point whose trials failed or were stopped is tried again\n'.format([point.path]) : '')[0])[0]).join()

  validations:
    - expression: object.spec.numTrials * variables.recordBytes + variables.resultBytes <= 1450000
      messageExpression: |-
        'spec.numTrials: the history of %d trials might not fit in one object; lower numTrials to %d, or use fewer or shorter parameters and metrics'
          .format([object.spec.numTrials, (1450000 - variables.resultBytes) / variables.recordBytes])
    - expression: "!variables.grows || variables.specBytes <= 50000 || variables.specBytes + variables.resultBytes + object.spec.numTrials * variables.recordBytes <= 1500000"
      messageExpression: |-
        variables.specBytes + variables.resultBytes + variables.recordBytes > 1500000 ?
          'spec: its %d bytes leave no room for a trial in an object of 1500000; move long text to a ConfigMap or an image'.format([variables.specBytes]) :
          'spec.numTrials: the history might not fit beside a spec of %d bytes; lower numTrials to %d, or move long text to a ConfigMap or an image'
            .format([variables.specBytes, (1500000 - variables.specBytes - variables.resultBytes) / variables.recordBytes])
    - expression: "!variables.hasValues || size(object.spec.?startingPoints.orValue([])) <= object.spec.numTrials"
      messageExpression: |-
        'spec.numTrials: the %d starting points count towards a budget of %d; raise numTrials, or remove some'.format([size(object.spec.startingPoints), object.spec.numTrials])
    - expression: "!variables.hasValues || !variables.tooMany"
      message: "spec: too many values to check; let starting points times parameters be at most 2000 and append the rest once those have started, and name at most 1000 numbers in when"
    - {expression: "!variables.hasValues || variables.nameFaults == ''", messageExpression: "variables.nameFaults.split('\\n').max()"}
    - {expression: "!variables.hasValues || variables.textFaults == ''", messageExpression: "variables.textFaults.split('\\n').max()"}
    - {expression: "!variables.hasValues || variables.presenceFaults == ''", messageExpression: "variables.presenceFaults.split('\\n').max()"}
    - {expression: "!variables.hasValues || variables.numberFaults == ''", messageExpression: "variables.numberFaults.split('\\n').max()"}
    - {expression: "!variables.hasValues || variables.repeatFaults == ''", messageExpression: "variables.repeatFaults.split('\\n').max()"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-search-space
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-search-space
  validationActions: [Deny]
