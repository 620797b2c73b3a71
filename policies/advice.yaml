# Warns of what is legal but almost surely not meant.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-advice
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  # Advice that cannot be given is no reason to stop anyone.
  failurePolicy: Ignore
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [optimizationjobs]
        scope: Namespaced
  matchConditions:
    - name: sets-budget
      expression: request.operation == 'CREATE' || object.spec.numTrials != oldObject.spec.numTrials
  variables:
    # Only the budget can be edited, so the advice on all else is given once.
    - name: edited
      expression: request.operation != 'CREATE'
    - name: lowered
      expression: variables.edited && object.spec.numTrials < oldObject.spec.numTrials

    # Hyperband sets one parameter and does not draw it. No parameter has the empty name.
    - name: resource
      expression: object.spec.?searchAlgorithm.hyperband.resourceParameter.orValue('')

    # Objectives and distributions.
    - name: backwards
      expression: >-
        object.spec.objectives.filter(o, o.direction == 'Minimize'
          ? o.metric.matches(r'(?i)^((train|val|valid|validation|eval|test)[-_/. ])?(acc|accuracy|auc|f1|f1[-_]score)$')
          : o.metric.matches(r'(?i)^((train|val|valid|validation|eval|test)[-_/. ])?(loss|mae|mse|rmse|perplexity)$'))
    # Three decades, or four of integers, less a little for rounding. A seed has no scale.
    - name: overDecades
      expression: >-
        object.spec.parameters.filter(p, has(p.searchSpace.uniform) && p.name != variables.resource && [p.searchSpace.uniform].all(range,
          !has(range.step) && double(range.min) > 0.0 &&
          double(range.max) / double(range.min) > (range.type == 'Int' ? 9999.999 : 999.9999) &&
          !p.name.lowerAscii().contains('seed')))
    - name: meanOutside
      expression: >-
        object.spec.parameters.filter(p, has(p.searchSpace.normal) && [p.searchSpace.normal].all(curve,
          double(curve.mean) < double(curve.?min.orValue(curve.mean)) ||
          double(curve.mean) > double(curve.?max.orValue(curve.mean))))
    # CEL has no exp(), so this asks whether the bounds miss the whole decade that holds e^mean.
    # int() rounds towards zero; the offset makes it round down.
    - name: logMeanOutside
      expression: >-
        object.spec.parameters.filter(p, has(p.searchSpace.logNormal) && [p.searchSpace.logNormal].all(curve,
          [double('1e' + string(int(double(curve.mean) / 2.302585092994046 + 400.0) - 400))].all(decade,
            has(curve.max) && double(curve.max) < decade ||
            has(curve.min) && double(curve.min) > 10.0 * decade)))

    # The algorithms.
    - name: model
      expression: >-
        !has(object.spec.searchAlgorithm) ? '' : has(object.spec.searchAlgorithm.tpe) ? 'tpe' :
        has(object.spec.searchAlgorithm.bayesian) ? 'bayesian' : has(object.spec.searchAlgorithm.cmaes) ? 'cmaes' : ''
    - name: startupTrials
      expression: object.spec.?searchAlgorithm.tpe.startupTrials.or(object.spec.?searchAlgorithm.bayesian.startupTrials).orValue(0)
    - name: populationSize
      expression: object.spec.?searchAlgorithm.cmaes.populationSize.orValue(0)
    - name: generation
      expression: object.spec.?searchAlgorithm.pbt.populationSize.orValue(0)
    - name: minTrials
      expression: object.spec.?pruneAlgorithm.median.minTrials.orValue(0)
    - name: resourceRange
      expression: >-
        object.spec.parameters.map(p, p.name == variables.resource,
          has(p.searchSpace.uniform) ? dyn(p.searchSpace.uniform) : dyn(p.searchSpace.logUniform))[0]
    - name: mostResource
      expression: >-
        [variables.resourceRange].map(range, !has(range.step) ? double(range.max) : double(range.min) +
          double(range.step) * double(int((double(range.max) - double(range.min)) / double(range.step) + 1e-9)))[0]
    # One for each of hyperband's rungs: the powers of the factor up to the most over the least, give or take rounding.
    # The eleventh is above any budget, and there may be more.
    - name: rungs
      expression: >-
        variables.resource == '' ? [] :
        [double(object.spec.searchAlgorithm.hyperband.reductionFactor)].map(f, [f * f * f * f].map(g,
          [1.0, f, f * f, f * f * f, g, g * f, g * f * f, g * f * f * f, g * g, g * g * f, g * g * f * f]
            .filter(n, n <= variables.mostResource / double(variables.resourceRange.min) * (1.0 + 1e-12)))[0])[0]

    # The number of points, hyperband's resource aside. It is never too high, and `exact` says whether it can be too low.
    - name: searched
      expression: "variables.resource == '' ? object.spec.parameters : object.spec.parameters.filter(p, p.name != variables.resource)"
    - name: finite
      expression: >-
        variables.searched.all(p,
          has(p.searchSpace.categorical) || has(p.searchSpace.discrete) ||
          p.searchSpace.?uniform.step.hasValue() ||
          p.searchSpace.?uniform.type.orValue('') == 'Int' ||
          p.searchSpace.?logUniform.type.orValue('') == 'Int')
    # Steps are decimal and CEL's numbers are not. With at most 7 digits each, and within 7 decades
    # of each other, a quotient that is within rounding error of a whole number is that number.
    - name: blurred
      expression: >-
        variables.searched.filter(p, has(p.searchSpace.uniform) && [p.searchSpace.uniform].all(range,
          range.type != 'Int' && [range.min, range.max, range.step].exists(n,
            !n.matches(r'^[+-]?[0.]*(\d\.?){0,7}0*([eE].*)?$') ||
            double(n) != 0.0 && [double(n), -double(n)].max() < 1e-7 * [double(range.max), -double(range.min)].max()))
        ).map(p, p.name)
    - name: sizes
      expression: >-
        object.spec.parameters.map(p, double(
          p.name == variables.resource ? 1 :
          has(p.searchSpace.categorical) ? size(p.searchSpace.categorical.choices) :
          has(p.searchSpace.discrete) ? size(p.searchSpace.discrete.values) :
          [has(p.searchSpace.uniform) ? dyn(p.searchSpace.uniform) : dyn(p.searchSpace.logUniform)].map(range,
            1 + (range.type == 'Int'
              ? (int(double(range.max)) - int(double(range.min))) / int(double(range.?step.orValue('1')))
              : int([0.0, double(range.max) / double(range.step) - double(range.min) / double(range.step) +
                  (p.name in variables.blurred ? -2e-15 : 2e-15) *
                  ([double(range.max), -double(range.min)].max() / double(range.step))].max())))[0]))
    - name: names
      expression: object.spec.parameters.map(p, p.name)
    - name: conditional
      expression: object.spec.parameters.filter(p, has(p.when))
    # CEL cannot recurse, so only parameters that depend on an unconditional one are counted, and only if they are few.
    - name: children
      expression: >-
        size(variables.conditional) > 32 ? [] :
        variables.conditional.filter(p, !variables.conditional.exists(parent, parent.name == p.when.parameter))
          .map(p, {'when': dyn(p.when), 'size': dyn(variables.sizes[variables.names.indexOf(p.name)])})
    # CEL has no product either. The first 11 factors above 1 give it exactly, or reach 2048, which is above any budget.
    - name: ones
      expression: "[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]"
    - name: branches
      expression: >-
        object.spec.parameters.filter(p, !has(p.when)).map(p,
          [variables.children.filter(child, child.when.parameter == p.name)].map(children,
            size(children) == 0
              ? variables.sizes[variables.names.indexOf(p.name)]
              : p.searchSpace.categorical.choices
                  .map(choice, children.map(child, child.size > 1.0 && choice in child.when.values, double(child.size)) + variables.ones)
                  .map(f, f[0] * f[1] * f[2] * f[3] * f[4] * f[5] * f[6] * f[7] * f[8] * f[9] * f[10])
                  .sum())[0])
    - name: points
      expression: >-
        [variables.branches.filter(n, n > 1.0) + variables.ones].map(f,
          int([f[0] * f[1] * f[2] * f[3] * f[4] * f[5] * f[6] * f[7] * f[8] * f[9] * f[10], 1e15].min()))[0]
    - name: exact
      expression: >-
        size(variables.blurred) == 0 && size(variables.children) == size(variables.conditional) &&
        (variables.points < 2048 || size(variables.names) <= 11 && variables.points < 1000000000000000)
    # Hyperband may try a point at each rung, but not twice at one.
    - name: mostTrials
      expression: variables.points * [1, size(variables.rungs)].max()
    # The trials of its first bracket, which starts with the highest power of points, or with all that there are.
    # A step above min may merge the lowest rungs, and then the number is not known.
    - name: bracket
      expression: >-
        variables.resource == '' || double(variables.resourceRange.?step.orValue('0')) > double(variables.resourceRange.min) ? 0 :
        [[variables.rungs.max(), variables.finite ? double(variables.points) : 1001.0, 1001.0].min()].map(entrants,
          variables.rungs.map(n, [1, int(entrants / n)].max()).sum())[0]

    # The template, whatever its kind.
    - name: templateField
      expression: "['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(k, k in dyn(object.spec))[0]"
    - name: templatePath
      expression: "'spec.' + variables.templateField"
    - name: template
      expression: dyn(object.spec)[variables.templateField]
    - name: suspendedAt
      expression: >-
        variables.template.spec.?suspend.orValue(dyn(false)) == true ? '.spec.suspend' :
        variables.template.spec.?runPolicy.suspend.orValue(dyn(false)) == true ? '.spec.runPolicy.suspend' : ''
    # The containers that get the trial's variables.
    - name: containers
      expression: >-
        has(object.spec.jobTemplate)
          ? object.spec.jobTemplate.spec.template.spec.containers.map(c,
              {'path': dyn('.spec.template.spec.containers[' + c.name + ']'), 'spec': dyn(c)}) +
            object.spec.jobTemplate.spec.template.spec.?initContainers.orValue([]).map(c,
              {'path': dyn('.spec.template.spec.initContainers[' + c.name + ']'), 'spec': dyn(c)})
          : [{'path': dyn('.spec.trainer'), 'spec': dyn(variables.template.spec.?trainer.orValue({}))}]
    # Each container's command, args and env values, with a NUL before and after each.
    # Here and below, a template too large to search within the cost budget gets no advice on its text.
    # A workloadTemplate's spec has no schema, so every string of its printed form stands in for them.
    - name: texts
      expression: >-
        has(object.spec.workloadTemplate) ? ['%s'.format([variables.template.spec])].map(printed, size(printed) <= 262144,
          {'path': dyn('.spec'), 'text': dyn(printed.replace(r'\\', '/').replace(r'\"', "'").replace('", "', '"').replace('"', '\x00'))}) :
        variables.containers.map(c, size(c.spec.?command.orValue([])) + size(c.spec.?args.orValue([])) +
          size(c.spec.?env.orValue([]))).sum() > 2000 ? [] :
        variables.containers.map(c, {'path': c.path, 'text': dyn(
          ([''] + c.spec.?command.orValue([]) + c.spec.?args.orValue([]) +
            c.spec.?env.orValue([]).map(e, e.?value.orValue('')) + ['']).join('\x00'))})
    - name: searchable
      expression: >-
        variables.texts.map(t, size(t.text)).sum() > 262144 ? [] :
        variables.texts.filter(t, t.text.contains('KUBEFLOW_TRAINER_OPT_'))
    - name: reads
      expression: >-
        variables.searchable.map(t, {'path': t.path, 'found': dyn(
          t.text.findAll(r'\$\{?KUBEFLOW_TRAINER_OPT_\w+|environ\[.KUBEFLOW_TRAINER_OPT_\w+.\]'))})
    - name: unknownReads
      expression: >-
        variables.reads.map(r, size(r.found)).sum() > 2000 ? [] :
        variables.reads.map(r, {'path': r.path, 'names': dyn(
          r.found.map(text, text.find(r'KUBEFLOW\w+').replace('KUBEFLOW_TRAINER_OPT_', '', 1))
            .filter(name, !(name in variables.names)))})
        .filter(r, size(r.names) > 0)
    # A whole argument or value such as --lr=$NAME. After -c it is a script, which a shell does expand.
    - name: unexpanded
      expression: >-
        variables.searchable.map(t, {'path': t.path, 'word': dyn(
          t.text.findAll(r'(\x00-[a-z]*c)?\x00([-\w.]+=)?\$\{?KUBEFLOW_TRAINER_OPT_\w+\}?\x00')
            .filter(word, !word.matches(r'^\x00-[a-z]*c\x00'))[?0].orValue(''))})
        .filter(t, t.word != '')
  validations:
    - expression: variables.edited || size(variables.backwards) == 0
      message: "spec.objectives: the direction looks for the worst trial; set the opposite one"
      messageExpression: >-
        variables.backwards.map(o,
          'spec.objectives[%s].direction: %s looks for the trial with the worst %s; set direction to %s'
            .format([o.metric, o.direction, o.metric, o.direction == 'Minimize' ? 'Maximize' : 'Minimize']))[?0].orValue('')
    - expression: variables.edited || size(variables.overDecades) == 0
      message: "spec.parameters: a uniform range over several decades rarely tries its small values; use logUniform"
      messageExpression: >-
        variables.overDecades.map(p,
          'spec.parameters[%s].searchSpace.uniform: from %s to %s, nine draws in ten fall in the top decade; use logUniform to try each decade equally'
            .format([p.name, p.searchSpace.uniform.min, p.searchSpace.uniform.max]))[?0].orValue('')
    - expression: variables.edited || size(variables.meanOutside) == 0
      message: "spec.parameters: the bounds of a normal distribution exclude its mean; move the mean between them"
      messageExpression: >-
        variables.meanOutside.map(p,
          'spec.parameters[%s].searchSpace.normal: the bounds exclude the mean %s, so draws crowd at one of them; move the mean or widen the bounds'
            .format([p.name, p.searchSpace.normal.mean]))[?0].orValue('')
    - expression: variables.edited || size(variables.logMeanOutside) == 0
      message: "spec.parameters: the bounds of a logNormal distribution exclude e^mean; give the mean as a natural logarithm"
      messageExpression: >-
        variables.logMeanOutside.map(p,
          'spec.parameters[%s].searchSpace.logNormal: the bounds exclude e^%s, the typical value; give mean as a natural logarithm, such as -6.9 for 0.001'
            .format([p.name, p.searchSpace.logNormal.mean]))[?0].orValue('')
    # pbt trains a point further in each generation.
    - expression: >-
        variables.generation > 0 || !variables.finite || variables.lowered || variables.mostTrials >= object.spec.numTrials ||
        !variables.exact || size(variables.rungs) == 11
      message: "spec.numTrials: the search space has fewer points than the budget; lower numTrials or add values"
      messageExpression: >-
        !variables.finite ? '' :
        'spec.numTrials: the search space runs out after %s%d of the %d trials; lower numTrials to %d, or give the parameters more values'
          .format([variables.resource == '' ? '' : 'at most ', variables.mostTrials, object.spec.numTrials, variables.mostTrials])
    # Whoever lowers a budget that was short already has been told.
    - expression: >-
        !object.spec.?searchAlgorithm.grid.hasValue() || variables.points <= object.spec.numTrials ||
        variables.lowered && variables.points > oldObject.spec.numTrials
      message: "spec.numTrials: the grid has more points than the budget; raise numTrials or use random"
      messageExpression: >-
        !object.spec.?searchAlgorithm.grid.hasValue() ? '' :
        'spec.numTrials: the grid has %s%d points and the search stops after the first %d; %s, or use random to spread the trials'
          .format([variables.exact ? '' : 'at least ', variables.points, object.spec.numTrials,
            variables.points > 1000 ? 'give the parameters fewer values' :
            variables.exact ? 'raise numTrials to ' + string(variables.points) : 'raise numTrials'])
    - expression: >-
        variables.edited || variables.model == '' || object.spec.parallelTrials == 1 || 4 * object.spec.parallelTrials < 3 * object.spec.numTrials
      message: "spec.parallelTrials: most trials start before there is a result to learn from; lower parallelTrials, or use sobol"
      messageExpression: >-
        'spec.parallelTrials: %d of the %d trials start before %s has a result to learn from; lower parallelTrials to %d, or use sobol'
          .format([object.spec.parallelTrials, object.spec.numTrials, variables.model, [1, object.spec.numTrials / 4].max()])
    - expression: variables.lowered || variables.startupTrials < object.spec.numTrials
      message: "spec.searchAlgorithm: startupTrials takes the whole budget, so the model is never used; lower it, or leave it out"
      messageExpression: >-
        'spec.searchAlgorithm.%s.startupTrials: the model is first used after %d trials, and numTrials is %d; lower startupTrials, or leave it out'
          .format([variables.model, variables.startupTrials, object.spec.numTrials])
    - expression: variables.lowered || variables.populationSize < object.spec.numTrials
      message: "spec.searchAlgorithm.cmaes.populationSize: one generation takes the whole budget; lower it, or leave it out"
      messageExpression: >-
        'spec.searchAlgorithm.cmaes.populationSize: the first update comes after %d trials, and numTrials is %d; lower populationSize, or leave it out'
          .format([variables.populationSize, object.spec.numTrials])
    - expression: variables.lowered || variables.generation < object.spec.numTrials
      message: "spec.searchAlgorithm.pbt.populationSize: one generation takes the whole budget; lower it, or raise numTrials"
      messageExpression: >-
        'spec.searchAlgorithm.pbt.populationSize: the first %d trials start from scratch, and numTrials is %d; lower populationSize, or raise numTrials to several times it'
          .format([variables.generation, object.spec.numTrials])
    - expression: variables.edited || variables.generation == 0 || object.spec.parallelTrials <= variables.generation
      message: "spec.parallelTrials: pbt runs at most one generation at once; lower parallelTrials, or raise populationSize"
      messageExpression: >-
        'spec.parallelTrials: pbt runs at most its population of %d at once, not %d; lower parallelTrials, or raise populationSize'
          .format([variables.generation, object.spec.parallelTrials])
    - expression: variables.lowered || variables.minTrials < object.spec.numTrials
      message: "spec.pruneAlgorithm.median.minTrials: no trial would ever be pruned; lower minTrials, or raise numTrials"
      messageExpression: >-
        'spec.pruneAlgorithm.median.minTrials: a trial is pruned only beside %d others, and numTrials is %d; lower minTrials, or raise numTrials'
          .format([variables.minTrials, object.spec.numTrials])
    - expression: variables.lowered || variables.bracket <= object.spec.numTrials
      message: "spec.numTrials: the budget ends before hyperband's first bracket does; raise numTrials, or the resource's min"
      messageExpression: >-
        variables.resource == '' ? '' :
        'spec.numTrials: hyperband needs %s%d trials before one has had the most %s, and numTrials is %d; raise %s'
          .format([
            variables.bracket > 1000 ? 'over ' : size(variables.rungs) == 11 || variables.finite && !variables.exact ? 'at least ' : '',
            [variables.bracket, 1000].min(), variables.resource, object.spec.numTrials,
            (variables.bracket > 1000 ? '' : 'numTrials to ' + string(variables.bracket) + ', or ') + 'the min of ' + variables.resource])
    - expression: >-
        variables.edited || variables.suspendedAt == '' ||
        variables.template.?metadata.labels[?'kueue.x-k8s.io/queue-name'].orValue('') != ''
      message: "spec: the template is suspended and names no queue; remove its suspend, or add the label kueue.x-k8s.io/queue-name"
      messageExpression: >-
        variables.templatePath + variables.suspendedAt +
        ': nothing would start these trials; give the template the label kueue.x-k8s.io/queue-name, or use spec.suspend to hold the whole job'
    - expression: variables.edited || size(variables.unknownReads) == 0
      message: "spec: the template reads a KUBEFLOW_TRAINER_OPT_ variable that names no parameter; correct the name"
      messageExpression: >-
        variables.unknownReads.map(r,
          '%s%s: KUBEFLOW_TRAINER_OPT_%s names no parameter, so it is never set; %s'.format([variables.templatePath, r.path, r.names[0],
            variables.names.filter(name, name.lowerAscii() == r.names[0].lowerAscii())
              .map(name, 'write KUBEFLOW_TRAINER_OPT_' + name)[?0].orValue('correct the name, or add the parameter')]))[?0].orValue('')
    - expression: variables.edited || size(variables.unexpanded) == 0
      message: "spec: only a shell expands $NAME; write $(NAME) in command, args and env"
      messageExpression: >-
        variables.unexpanded.map(t,
          '%s%s: no shell sees %s, so the program gets that text; write $(%s)'.format([variables.templatePath, t.path,
            t.word.replace('\x00', ''), t.word.find(r'\$.*').find(r'\w+')]))[?0].orValue('')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-advice
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  policyName: optjob-advice
  validationActions: [Warn]
