# Warns of what is legal but almost surely not meant. It refuses nothing, and so it fails open.
# Advice that needs arithmetic, such as counting a grid, comes from kubectl optjob check.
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
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        resources: [optimizationjobs]
        operations: [CREATE, UPDATE]
        scope: Namespaced
  matchConditions:
    - name: new-search
      expression: |- # Generated from $newSearch in api/shared.yaml.
        request.operation == 'CREATE' ||
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
         'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
          dyn(object.spec)[?field] != dyn(oldObject.spec)[?field])

  variables:
    # searchAlgorithm has one key, the sampler's name.
    - name: sampler
      expression: dyn(object.spec).?searchAlgorithm.orValue({'random':{}}).map(name, string(name))[0]

    - name: settings
      expression: dyn(object.spec).?searchAlgorithm[?variables.sampler].orValue({})

    # A metric's last word says which way is better, if the words before it only say where it was measured.
    # So `word` is loss for val_loss, and stays neg_loss for neg_loss.
    - name: objectives
      expression: >-
        object.spec.objectives.map(o, {'metric': string(o.metric), 'direction': string(o.direction),
          'word': o.metric.lowerAscii().substring(size(o.metric.lowerAscii().find(
            r"^((train(ing)?|val(id(ation)?)?|eval|test|dev|cv|epoch|best|final|mean|avg|m[ai]cro|weighted|balanced|binary|top|roc)[-_ ]?\d*('s)?[-_/. ]+)*")))})

    - name: backwards
      expression: >-
        variables.objectives.filter(o, o.direction == 'Minimize' ?
          o.word.matches(r'^(acc(uracy)?|auc(pr)?|auroc|f1|map|ndcg|precision|recall|bleu|r2)(@\d+|[-_ ](score|mean|epoch))?$') :
          o.word.matches(r'^(m?logloss|loss|error|mae|r?mse|l1|l2|perplexity|ppl)([-_ ](mean|epoch))?$'))

    # Three decades, or four of integers, less a little for rounding.
    # A seed has no scale, and hyperband does not draw its resource.
    - name: overDecades
      expression: >-
        object.spec.parameters
          .filter(p, has(p.searchSpace.uniform) && !has(p.searchSpace.uniform.step))
          .filter(p, !p.name.lowerAscii().contains('seed'))
          .filter(p, p.name != variables.settings.?resourceParameter.orValue(''))
          .filter(p, double(p.searchSpace.uniform.min) > 0.0 &&
            double(p.searchSpace.uniform.max) / double(p.searchSpace.uniform.min) >
            (p.searchSpace.uniform.type == 'Int' ? 9999.999 : 999.9999))

    - name: meanOutside
      expression: >-
        object.spec.parameters.filter(p, has(p.searchSpace.normal)).filter(p,
          double(p.searchSpace.normal.mean) < double(p.searchSpace.normal.?min.orValue('-Infinity')) ||
          double(p.searchSpace.normal.mean) > double(p.searchSpace.normal.?max.orValue('Infinity')))

    # The server bills a lookup in a list by its length, unless the list is dyn.
    - name: names
      expression: dyn(object.spec.parameters.map(p, p.name))

    - name: strayPriors
      expression: >-
        object.spec.?priorTrials.orValue([])
          .map(t, t.parameters.filter(given, !(given.name in variables.names)))
          .filter(strays, size(strays) > 0)

    - name: field
      expression: |- # Generated from $templateField in api/shared.yaml.
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(field, field in dyn(object.spec))[0]

    - name: template
      expression: dyn(object.spec)[variables.field]

    # The template as text, with each string in quotes. optjob-trial-template refuses a larger one.
    - name: printed
      expression: "'%s'.format([variables.template])"

    - name: text
      expression: "size(variables.printed) <= 262144 ? variables.printed : ''"

    # What a shell or Python reads, as $NAME, ${NAME} or environ["NAME"].
    - name: unknownReads
      expression: >-
        variables.text.findAll(r'\$\{?KUBEFLOW_TRAINER_OPT_\w+|environ\[\\?.KUBEFLOW_TRAINER_OPT_\w+\\?.\]')
          .map(read, read.find(r'OPT_\w+').substring(4))
          .filter(name, !(name in variables.names))

    # A whole argument or value such as --lr=$NAME. Beside a -c, $NAME alone may be a script for a shell.
    - name: hasShell
      expression: variables.text.matches('"-[a-z]*c"')

    - name: unexpanded
      expression: >-
        variables.text.findAll(r'"([-\w.]+=)?\$\{?KUBEFLOW_TRAINER_OPT_\w+\}?"')
          .filter(word, word.startsWith('"-') || !variables.hasShell)

  validations:
    # Objectives and the search space.
    - expression: size(variables.backwards) == 0
      messageExpression: >-
        'spec.objectives[%s].direction: %s looks for the trial with the worst %s; set direction to %s'.format([
          variables.backwards[0].metric, variables.backwards[0].direction, variables.backwards[0].metric,
          variables.backwards[0].direction == 'Minimize' ? 'Maximize' : 'Minimize'])

    - expression: size(variables.overDecades) == 0
      messageExpression: >-
        'spec.parameters[%s].searchSpace.uniform: from %s to %s, nine draws in ten fall in the top decade; '
          .format([variables.overDecades[0].name, variables.overDecades[0].searchSpace.uniform.min,
            variables.overDecades[0].searchSpace.uniform.max]) +
        'use logUniform to try each decade equally'

    - expression: size(variables.meanOutside) == 0
      messageExpression: >-
        'spec.parameters[%s].searchSpace.normal: the bounds exclude the mean %s, so draws crowd at one of them; '
          .format([variables.meanOutside[0].name, variables.meanOutside[0].searchSpace.normal.mean]) +
        'move the mean or widen the bounds'

    - expression: >-
        !object.spec.?metrics.patterns.orValue([]).exists(pattern, pattern.matches(r'(^|[^\\])\\\\[dDsSwW.]'))
      message: >-
        spec.metrics.patterns: \\d and its like match a backslash and a letter;
        outside double quotes, YAML needs only one backslash

    - expression: size(variables.strayPriors) == 0
      messageExpression: >-
        'spec.priorTrials: %s is not a parameter, so a trial that sets it is ignored; correct the name, or remove it'
          .format([strings.quote(variables.strayPriors[0][0].name)])

    # The budget.
    - expression: "!(variables.sampler in ['tpe', 'bayesian', 'cmaes', 'reinforce']) || object.spec.numTrials > 1"
      message: >-
        spec.numTrials: this sampler learns from earlier trials, and the budget is 1, as it is when left out;
        set numTrials

    # A budget of 1 has had its warning.
    - expression: |-
        !(variables.sampler in ['tpe', 'bayesian', 'cmaes']) ||
        object.spec.numTrials == 1 || // mutate:skip
        4 * object.spec.parallelTrials < 3 * object.spec.numTrials
      messageExpression: >-
        'spec.parallelTrials: %d of the %d trials start before %s has a result to learn from; '
          .format([object.spec.parallelTrials, object.spec.numTrials, variables.sampler]) +
        'lower parallelTrials to %d, or use sobol'.format([[1, object.spec.numTrials / 4].max()])

    - expression: variables.settings.?startupTrials.orValue(0) < object.spec.numTrials
      messageExpression: >-
        'spec.searchAlgorithm.%s.startupTrials: the sampler first learns after %d trials, and numTrials is %d; '
          .format([variables.sampler, variables.settings.startupTrials, object.spec.numTrials]) +
        'lower startupTrials, or raise numTrials'

    - expression: variables.settings.?populationSize.orValue(0) < object.spec.numTrials
      messageExpression: >-
        'spec.searchAlgorithm.%s.populationSize: the sampler first learns after %d trials, and numTrials is %d; '
          .format([variables.sampler, variables.settings.populationSize, object.spec.numTrials]) +
        'lower populationSize, or raise numTrials'

    - expression: variables.sampler != 'pbt' || object.spec.parallelTrials <= variables.settings.populationSize
      message: >-
        spec.parallelTrials: pbt runs at most one generation at once; lower parallelTrials to populationSize,
        or raise that

    - expression: object.spec.?pruneAlgorithm.median.minTrials.orValue(0) < object.spec.numTrials
      message: >-
        spec.pruneAlgorithm.median.minTrials: the budget has too few trials to compare, so none would be pruned;
        lower minTrials, or raise numTrials

    # The template.
    - expression: >-
        variables.template.spec.?suspend.or(variables.template.spec.?runPolicy.suspend).orValue(dyn(false)) != true ||
        variables.template.?metadata.labels[?'kueue.x-k8s.io/queue-name'].orValue('') != ''
      messageExpression: >-
        'spec.%s.spec: it sets suspend, and nothing would start these trials; '.format([variables.field]) +
        'give the template the label kueue.x-k8s.io/queue-name, or use spec.suspend to hold the whole job'

    - expression: size(variables.unknownReads) == 0
      messageExpression: >-
        'spec.%s: KUBEFLOW_TRAINER_OPT_%s names no parameter, so it is never set; spell it as in spec.parameters'
          .format([variables.field, variables.unknownReads[0]])

    - expression: size(variables.unexpanded) == 0
      messageExpression: >-
        'spec.%s: no shell sees %s, so the program gets that text; write $(%s)'.format([variables.field,
          variables.unexpanded[0].replace('"', ''), variables.unexpanded[0].find(r'KUBEFLOW\w+')])
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-advice
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-advice
  validationActions: [Warn]
