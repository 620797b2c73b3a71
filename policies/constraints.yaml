# Refuses the mistakes in a constraint that show in its words. A policy cannot compile a rule, so kubectl optjob check
# and the controller find the rest.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-constraints
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE], scope: Namespaced}
  matchConditions:
    - name: has-constraints
      expression: has(object.spec.constraints)
  variables:
    - name: rules
      expression: object.spec.constraints.map(c, c.rule)
    # A word is a metric, a string, a comment, a number, a member, a name, an operator or a bracket.
    - name: words
      expression: |-
        variables.rules.map(rule, rule.findAll(
          r"""metrics\s*(\.size\(\)|\.\w+|\[\s*('[^'\\]*'|"[^"\\]*")\s*\])|[rRbB]?('(\\.|[^'\\])*'|"(\\.|[^"\\])*")|//.*|\d[\w.]*|\.?\w+|[=!<>]=+|&&?|\|\|?|\*\*|[][(){}=^'"]"""))
    # A loop such as exists(v, ...) declares a name of its own.
    - name: loopNames
      expression: variables.rules.map(rule, dyn(rule.findAll(r'\.\w+\(\s*\w+\s*,').map(start, start.split('(')[1].find(r'\w+'))))
    - name: names
      expression: |-
        dyn(object.spec.parameters.map(p, p.name) +
          'metrics,true,false,null,in,has,size,type,matches,bool,bytes,double,dyn,int,list,map,string,uint,duration,timestamp'.split(','))
    - name: metrics
      expression: object.spec.objectives.map(o, o.metric) + object.spec.?metrics.additional.orValue([])
    - name: spellings
      expression: "{'=': '==', '===': '==', '!==': '!=', 'and': '&&', '&': '&&', 'or': '||', '|': '||', 'not': '!', 'True': 'true', 'False': 'false', '**': 'x * x', '^': 'x * x'}"
    - name: faults
      expression: |-
        variables.rules.map(rule, [variables.rules.indexOf(rule)].map(i, (variables.words[i].map(word,
            word in variables.names || word in variables.loopNames[i] ? '' :
            word in variables.spellings ? 'CEL has no %s; write %s'.format([word, variables.spellings[word]]) :
            word in ["'", '"'] ? 'a quote is not closed; close it' :
            word.matches(r'^metrics\W') && !(word in ['metrics.size()', 'metrics.all', 'metrics.exists']) ? [word.endsWith(']') ? word.find('[\'"].*[\'"]') : word.find(r'\.\w+') + '.'].map(quoted, quoted.substring(1, size(quoted) - 1))
              .map(name, !(name in variables.metrics), 'the metric %s is not recorded; add it to metrics.additional, or correct the name'.format([strings.quote(name)])).join() :
            !word.matches(r'^[A-Za-z_]\w*$') ? '' :
            word in variables.metrics ? "%s is a metric; write metrics['%s']".format([word, word]) :
            '%s is neither a parameter nor a function of CEL; correct the name, or put a choice in quotes'.format([word])
          ) + ['()', '[]', '{}'].map(pair, size(variables.words[i].filter(word, word == pair.charAt(0))) != size(variables.words[i].filter(word, word == pair.charAt(1))),
            'the brackets %s do not pair up; add the missing one'.format([pair]))
        ).filter(fault, fault != '')[?0].optMap(fault, 'spec.constraints[%d].rule: %s'.format([i, fault])).orValue(''))[0]).filter(fault, fault != '')
  validations:
    - {expression: "size(variables.faults) == 0", messageExpression: "variables.faults[0]"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-constraints
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-constraints
  validationActions: [Deny]
