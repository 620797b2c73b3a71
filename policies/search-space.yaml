# Refuses a value that its parameter cannot take, in `when` or in a starting point, and a search too large to store.
# These checks cost too much for rules of the CRD. They run after those, and so may take each search space to be valid.
#
# CEL cannot flatten a list. So a variable named *Faults joins its messages, a line for each, and is '' if all is well.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-search-space
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE], scope: Namespaced}
  matchConditions:
    # A spec of 4,000 characters cannot reach the 50,000 bytes that the CRD's rule on numTrials leaves for it.
    - name: names-values-or-is-large
      expression: has(object.spec.startingPoints) || object.spec.parameters.exists(p, has(p.when)) || size('%s'.format([dyn(object.spec)])) > 4000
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
    - name: points
      expression: object.spec.?startingPoints.orValue([])
    - name: indexes
      expression: "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19].filter(i, i < size(variables.points))"
    # For each point, its values in the order of the parameters, with '' where it has none. indexOf costs less on optionals.
    - name: texts
      expression: |-
        variables.points.map(point, [point.parameters.map(a, optional.of(a.name))].map(given,
          variables.names.map(name, point.parameters[?given.indexOf(optional.of(name))].value.orValue('')))[0])
    - name: whenFaults
      expression: |-
        variables.space.map(p, has(p.when), p.when.values.filter(v, !(v in variables.space[p.parent].domain.choices))[?0].optMap(v,
          'spec.parameters[%s].when.values: %s is not a choice of %s, so it never applies; spell it as in the choices, or remove it\n'
            .format([p.name, strings.quote(v), p.when.parameter])).orValue('')).join()
    - name: nameFaults
      expression: |-
        variables.indexes.map(i, variables.points[i].parameters.map(a, !(a.name in variables.names),
          'spec.startingPoints[%d].parameters: %s is not a parameter; correct the name, or remove it\n'.format([i, strings.quote(a.name)])).join()).join()
    - name: valueFaults
      expression: |-
        variables.nameFaults != '' ? '' : variables.indexes.map(i, variables.space.map(p, [variables.texts[i][p.index]].map(text,
          has(p.when) && !(variables.texts[i][p.parent] in p.when.values) ?
            (text == '' ? '' : '[%s]: its condition on %s does not hold at this point; remove the value'.format([p.name, p.when.parameter])) :
          text == '' ? ': %s has no value; add one, as a starting point sets every parameter that exists at it'.format([p.name]) :
          p.kind == 'categorical' ?
            (text in p.domain.choices ? '' : '[%s].value: %s is not one of the choices; spell it as they do, or add it to them'.format([p.name, strings.quote(text)])) :
          size(text) > 24 || !text.matches(variables.numberPattern) ?
            '[%s].value: %s is not a finite number of at most 24 characters; write it like "0.001" or "1e-3"'.format([p.name, strings.quote(text)]) : ''
        ).map(fault, fault != '', 'spec.startingPoints[%d].parameters%s\n'.format([i, fault])).join()).join()).join()
    # The controller's arithmetic is decimal and CEL's is not. A number is exact if its double stands for it alone:
    # an integer, or up to 15 digits. 0.30000000000000004 is not, and so is not taken for 0.3.
    - name: numbers
      expression: |-
        variables.nameFaults + variables.valueFaults != '' ? [] : variables.indexes.map(i,
          variables.space.map(p, p.kind != 'categorical' && variables.texts[i][p.index] != '', [variables.texts[i][p.index]].map(text, {
            'point': dyn(i), 'p': dyn(p), 'text': dyn(text), 'x': dyn(double(text)),
            'exact': dyn(text.matches(r'^[+-]?(\d+|[0.]*(\d\.?){0,15}[0.]*([eE].*)?)$'))})[0]))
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
        ).map(fault, fault != '', 'spec.startingPoints[%d].parameters[%s].value: %s %s\n'.format([n.point, n.p.name, n.text, fault])).join()).join()).join()
    - name: identities
      expression: |-
        size(variables.numbers) == 0 ? [] : variables.texts.map(texts, variables.space.map(p,
          p.kind == 'categorical' || texts[p.index] == '' ? dyn(texts[p.index]) : dyn(double(texts[p.index]))))
    - name: repeatFaults
      expression: |-
        variables.indexes.map(i, i < size(variables.identities) && variables.identities.indexOf(variables.identities[i]) != i,
          'spec.startingPoints[%d]: this is the same point as startingPoints[%d]; remove one\n'.format([i, variables.identities.indexOf(variables.identities[i])])).join()

  validations:
    - expression: variables.specBytes <= 50000 || variables.specBytes + object.spec.numTrials * variables.recordBytes <= 1500000
      messageExpression: |-
        variables.specBytes + variables.recordBytes > 1500000 ?
          'spec: its %d bytes leave no room for a trial in an object of 1500000; move long text to a ConfigMap or an image'.format([variables.specBytes]) :
          'spec.numTrials: the history might not fit beside a spec of %d bytes; lower numTrials to %d, or move long text to a ConfigMap or an image'
            .format([variables.specBytes, (1500000 - variables.specBytes) / variables.recordBytes])
    - expression: size(variables.points) <= object.spec.numTrials
      messageExpression: |-
        'spec.numTrials: the %d starting points count towards a budget of %d; raise numTrials, or remove some'.format([size(variables.points), object.spec.numTrials])
    - {expression: "variables.whenFaults == ''", messageExpression: "variables.whenFaults.split('\\n').max()"}
    - {expression: "variables.nameFaults == ''", messageExpression: "variables.nameFaults.split('\\n').max()"}
    - {expression: "variables.valueFaults == ''", messageExpression: "variables.valueFaults.split('\\n').max()"}
    - {expression: "variables.numberFaults == ''", messageExpression: "variables.numberFaults.split('\\n').max()"}
    - {expression: "variables.repeatFaults == ''", messageExpression: "variables.repeatFaults.split('\\n').max()"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-search-space
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  policyName: optjob-search-space
  validationActions: [Deny]
