# Warns of what is legal but almost surely not meant. Advice that cannot be given is no reason to stop anyone, so it fails open.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-advice
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  failurePolicy: Ignore
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
    - name: sets-budget
      expression: request.operation == 'CREATE' || object.spec.numTrials != oldObject.spec.numTrials
  variables:
    # Only the budget can be edited, so the advice on all else is given once.
    - name: edited
      expression: request.operation != 'CREATE'
    - name: lowered
      expression: variables.edited && object.spec.numTrials < oldObject.spec.numTrials
    # searchAlgorithm has one key, the sampler's name.
    - name: sampler
      expression: "has(object.spec.searchAlgorithm) ? dyn(object.spec.searchAlgorithm).map(name, string(name))[0] : 'random'"
    - name: settings
      expression: dyn(object.spec).?searchAlgorithm[?variables.sampler].orValue({})

    # A metric's last word says which way is better, if the words before it only say where it was measured.
    - name: backwards
      expression: |-
        object.spec.objectives.filter(o, [o.direction == 'Minimize' ?
            o.metric.find(r'(?i)(acc|accuracy|auc|aucpr|auroc|f1|map|ndcg|precision|recall|bleu|r2)(@\d+|[-_ ](score|mean|epoch))?$') :
            o.metric.find(r'(?i)(m?logloss|loss|error|mae|r?mse|l1|l2|perplexity|ppl)([-_ ](mean|epoch))?$')].all(last,
          last != '' && o.metric.substring(0, size(o.metric) - size(last)).matches(
            r"(?i)^((train|training|val|valid|validation|eval|test|dev|cv|epoch|best|final|mean|avg|macro|micro|weighted|balanced|binary|top|roc)[-_ ]?\d*('s)?[-_/. ]+)*$")))
    # Three decades, or four of integers, less a little for rounding. A seed has no scale, and hyperband does not draw its resource.
    - name: overDecades
      expression: |-
        object.spec.parameters.filter(p, has(p.searchSpace.uniform) && [p.searchSpace.uniform].all(range,
          !has(range.step) && double(range.min) > 0.0 && double(range.max) / double(range.min) > (range.type == 'Int' ? 9999.999 : 999.9999) &&
          !p.name.lowerAscii().contains('seed') && p.name != variables.settings.?resourceParameter.orValue('')))
    - name: meanOutside
      expression: |-
        object.spec.parameters.filter(p, has(p.searchSpace.normal) && [p.searchSpace.normal].all(curve,
          double(curve.mean) < double(curve.?min.orValue(curve.mean)) || double(curve.mean) > double(curve.?max.orValue(curve.mean))))
    # CEL has no exp(), so this asks whether the bounds miss the whole decade that holds e^mean. The offset makes int() round down.
    - name: logMeanOutside
      expression: |-
        object.spec.parameters.filter(p, has(p.searchSpace.logNormal) && [p.searchSpace.logNormal].all(curve,
          [double('1e' + string(int(double(curve.mean) / 2.302585092994046 + 400.0) - 400))].all(decade,
            has(curve.max) && double(curve.max) < decade || has(curve.min) && double(curve.min) > 10.0 * decade)))
    - name: strayPriors
      expression: |-
        !has(object.spec.priorTrials) ? [] : [dyn(object.spec.parameters.map(p, p.name))].map(names,
          object.spec.priorTrials.map(t, t.parameters.filter(a, !(a.name in names))))[0].filter(stray, size(stray) > 0)

    # The number of points. CEL has no product, but eleven factors above 1 are more than any budget.
    # A conditional parameter multiplies only some of the points, so there is a most and a least. kubectl optjob preview counts exactly.
    - name: finite
      expression: |-
        object.spec.parameters.all(p, has(p.searchSpace.categorical) || has(p.searchSpace.discrete) || p.searchSpace.?uniform.step.hasValue() ||
          p.searchSpace.?uniform.type.or(p.searchSpace.?logUniform.type).orValue('') == 'Int')
    - name: sizes
      expression: |-
        object.spec.parameters.map(p, dyn(p.searchSpace).map(kind, dyn(p.searchSpace)[kind]).map(s, [has(p.when) ? 0.0 : 1.0,
          has(s.min) ? double(int([(double(s.max) - double(s.min)) / double(s.?step.orValue('1')) + 1e-11, 1e6].min()) + 1) : double(size(s.?choices.or(s.?values).value()))])[0])
    - name: points
      expression: |-
        [variables.sizes.filter(s, s[0] == 1.0), variables.sizes].map(l, l.map(s, s[1] > 1.0, s[1]) + [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0])
          .map(f, int([f[0] * f[1] * f[2] * f[3] * f[4] * f[5] * f[6] * f[7] * f[8] * f[9] * f[10], 2048.0].min()))
    # Hyperband's first bracket has 1 + f + f*f + ... trials, up to max over min. Steps and a finite space can shorten it.
    - name: bracket
      expression: |-
        variables.sampler != 'hyperband' || variables.finite ? 0 : object.spec.parameters
          .map(p, p.name == variables.settings.resourceParameter, dyn(p.searchSpace).map(kind, dyn(p.searchSpace)[kind])[0])
          .map(range, has(range.step) ? 0 : [double(variables.settings.reductionFactor)].map(f, [f * f * f * f].map(g,
            int([1.0, f, f * f, f * f * f, g, g * f, g * f * f, g * f * f * f, g * g, g * g * f]
              .filter(n, n <= double(range.max) / double(range.min) * (1.0 + 1e-12) && n < 1e6).sum()))[0])[0])[0]

    # Labels and annotations share the object with the history. They may be removed later, so this is no reason to refuse.
    - name: recordBytes
      expression: |- # Generated from $recordBytes in api/shared.yaml.
        (370 + object.spec.parameters.map(p, 23 + size(p.name) + (
          has(p.searchSpace.categorical) ? p.searchSpace.categorical.choices.map(c, size(bytes(c)) + 5 * size(c.findAll('[^ !#-%(-;=?-Z_-~\\pL]'))).max() :
          has(p.searchSpace.discrete) ? p.searchSpace.discrete.values.map(v, size(v)).max() : 24)).sum()
        + object.spec.objectives.map(o, 47 + size(bytes(o.metric))).sum() + (size(object.spec.objectives) > 1 ? 36 : 0)
        + (object.spec.?metrics.additional.hasValue() ? object.spec.metrics.additional.map(m, 47 + size(bytes(m))).sum() : 0)
        + (object.spec.?metrics.outputs.hasValue() ? 13 + object.spec.metrics.outputs.map(o, 23 + size(bytes(o.name)) + o.maxLength).sum() : 0)
        + (has(object.spec.pruneAlgorithm) ? 227 : 0) + (object.spec.?searchAlgorithm.pbt.hasValue() ? 50 : 0))
    - name: room
      expression: |-
        [size('%s'.format([[dyn(object.metadata).?labels.orValue({}), dyn(object.metadata).?annotations.orValue({})]]))].map(n,
          n < 20000 ? 1000 : (1500000 - n - size('%s'.format([dyn(object.spec)]))) / variables.recordBytes)[0]

    - name: templateField
      expression: "has(object.spec.jobTemplate) ? 'jobTemplate' : has(object.spec.trainJobTemplate) ? 'trainJobTemplate' : 'workloadTemplate'"
    - name: template
      expression: dyn(object.spec)[variables.templateField]
    # The template with each string in quotes. One too large to search within the cost budget gets no advice on its text.
    - name: text
      expression: "['%s'.format([variables.template])].map(text, size(text) <= 262144 && text.matches(r'[$[{\"\\x27]KUBEFLOW_TRAINER_OPT_') ? text : '')[0]"
    - name: unknownReads
      expression: |-
        variables.text == '' ? [] : variables.text.findAll(r'\$\{?KUBEFLOW_TRAINER_OPT_\w+|environ\[\\?.KUBEFLOW_TRAINER_OPT_\w+\\?.\]', 500)
          .map(read, read.find(r'OPT_\w+').substring(4)).filter(name, !object.spec.parameters.exists(p, p.name == name))
    # A whole argument or value such as --lr=$NAME. Beside a -c, $NAME alone may be a script, which a shell does expand.
    - name: unexpanded
      expression: |-
        variables.text == '' ? [] : variables.text.findAll(r'"([-\w.]+=)?\$\{?KUBEFLOW_TRAINER_OPT_\w+\}?"', 8)
          .filter(word, word.startsWith('"-') || !variables.text.matches('"-[a-z]*c"'))
  validations:
    - expression: variables.edited || size(variables.backwards) == 0
      messageExpression: >-
        variables.backwards.map(o, 'spec.objectives[%s].direction: %s looks for the trial with the worst %s; set direction to %s'
          .format([o.metric, o.direction, o.metric, o.direction == 'Minimize' ? 'Maximize' : 'Minimize']))[0]
    - expression: variables.edited || size(variables.overDecades) == 0
      messageExpression: >-
        variables.overDecades.map(p, 'spec.parameters[%s].searchSpace.uniform: from %s to %s, nine draws in ten fall in the top decade; use logUniform to try each decade equally'
          .format([p.name, p.searchSpace.uniform.min, p.searchSpace.uniform.max]))[0]
    - expression: variables.edited || size(variables.meanOutside) == 0
      messageExpression: >-
        variables.meanOutside.map(p, 'spec.parameters[%s].searchSpace.normal: the bounds exclude the mean %s, so draws crowd at one of them; move the mean or widen the bounds'
          .format([p.name, p.searchSpace.normal.mean]))[0]
    - expression: variables.edited || size(variables.logMeanOutside) == 0
      messageExpression: >-
        variables.logMeanOutside.map(p, 'spec.parameters[%s].searchSpace.logNormal: the bounds exclude e^%s, the typical value; give mean as a natural logarithm, such as -6.9 for 0.001'
          .format([p.name, p.searchSpace.logNormal.mean]))[0]
    - expression: variables.edited || !object.spec.?metrics.patterns.orValue([]).exists(p, p.matches(r'(^|[^\\])\\\\[dDsSwW.]'))
      message: 'spec.metrics.patterns: \\d and its like match a backslash and a letter; outside double quotes, YAML needs only one backslash'
    - expression: variables.edited || size(variables.strayPriors) == 0
      messageExpression: >-
        'spec.priorTrials: %s is not a parameter, so a trial that sets it is ignored; correct the name, or remove it'.format([strings.quote(variables.strayPriors[0][0].name)])

    - expression: variables.lowered || variables.room >= object.spec.numTrials
      messageExpression: >-
        'metadata.annotations: the labels and annotations may leave room for only %d trials, after which the job would fail; shorten them, or lower numTrials'
          .format([variables.room])

    # pbt and hyperband try a point more than once.
    - expression: variables.lowered || !variables.finite || variables.sampler in ['pbt', 'hyperband'] || variables.points[1] >= object.spec.numTrials
      messageExpression: >-
        !variables.finite ? '' : 'spec.numTrials: the search space runs out after %s%d of the %d trials; lower numTrials to %d, or give the parameters more values'
          .format([variables.points[0] < variables.points[1] ? 'at most ' : '', variables.points[1], object.spec.numTrials, variables.points[1]])
    # Whoever lowers a budget that was short already has been told.
    - expression: variables.sampler != 'grid' || has(object.spec.constraints) || variables.points[0] <= object.spec.numTrials || variables.lowered && variables.points[0] > oldObject.spec.numTrials
      messageExpression: >-
        variables.sampler != 'grid' ? '' : 'spec.numTrials: the grid has %s%d points and the search stops after the first %d; raise numTrials to cover it, or use random to spread the trials'
          .format([variables.points[0] < variables.points[1] || variables.points[0] == 2048 ? 'at least ' : '', variables.points[0], object.spec.numTrials])
    - expression: variables.edited || !(variables.sampler in ['tpe', 'bayesian', 'cmaes', 'reinforce']) || object.spec.numTrials > 1
      message: "spec.numTrials: this sampler learns from earlier trials, and the budget is 1, as it is when left out; set numTrials"
    - expression: >-
        variables.edited || !(variables.sampler in ['tpe', 'bayesian', 'cmaes']) || object.spec.parallelTrials == 1 || 4 * object.spec.parallelTrials < 3 * object.spec.numTrials
      messageExpression: >-
        'spec.parallelTrials: %d of the %d trials start before %s has a result to learn from; lower parallelTrials to %d, or use sobol'
          .format([object.spec.parallelTrials, object.spec.numTrials, variables.sampler, [1, object.spec.numTrials / 4].max()])
    - expression: variables.lowered || variables.settings.?startupTrials.or(variables.settings.?populationSize).orValue(0) < object.spec.numTrials
      messageExpression: >-
        ['startupTrials', 'populationSize'].map(k, k in variables.settings,
          'spec.searchAlgorithm.%s.%s: the sampler first learns after %d trials, and numTrials is %d; lower %s, or raise numTrials'
            .format([variables.sampler, k, variables.settings[k], object.spec.numTrials, k]))[0]
    - expression: variables.edited || variables.sampler != 'pbt' || object.spec.parallelTrials <= variables.settings.populationSize
      message: "spec.parallelTrials: pbt runs at most one generation at once; lower parallelTrials to populationSize, or raise that"
    - expression: variables.lowered || object.spec.?pruneAlgorithm.median.minTrials.orValue(0) < object.spec.numTrials
      message: "spec.pruneAlgorithm.median.minTrials: the budget has too few trials to compare, so none would be pruned; lower minTrials, or raise numTrials"
    - expression: variables.lowered || variables.bracket <= object.spec.numTrials
      messageExpression: >-
        'spec.numTrials: hyperband needs %d trials before one has had the most %s, and numTrials is %d; raise numTrials, or the min of that parameter'
          .format([variables.bracket, variables.settings.resourceParameter, object.spec.numTrials])

    - expression: >-
        variables.edited || variables.template.?metadata.labels[?'kueue.x-k8s.io/queue-name'].orValue('') != '' ||
        variables.template.spec.?suspend.or(variables.template.spec.?runPolicy.suspend).orValue(dyn(false)) != true
      messageExpression: >-
        'spec.%s.spec.%ssuspend: nothing would start these trials; give the template the label kueue.x-k8s.io/queue-name, or use spec.suspend to hold the whole job'
          .format([variables.templateField, has(variables.template.spec.suspend) ? '' : 'runPolicy.'])
    - expression: variables.edited || size(variables.unknownReads) == 0
      messageExpression: >-
        'spec.%s: KUBEFLOW_TRAINER_OPT_%s names no parameter, so it is never set; spell it as in spec.parameters'.format([variables.templateField, variables.unknownReads[0]])
    - expression: variables.edited || size(variables.unexpanded) == 0
      messageExpression: >-
        'spec.%s: no shell sees %s, so the program gets that text; write $(%s)'
          .format([variables.templateField, variables.unexpanded[0].replace('"', ''), variables.unexpanded[0].find(r'KUBEFLOW\w+')])
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-advice
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-advice
  validationActions: [Warn]
