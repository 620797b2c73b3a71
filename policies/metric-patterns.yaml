# Refuses the usual mistakes in metrics.patterns. CEL cannot catch the error of compiling an expression, so the rare
# ones are left to kubectl optjob check, and to the controller, which starts no trial for such a job.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-metric-patterns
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
    - name: has-patterns
      expression: has(object.spec.metrics) && has(object.spec.metrics.patterns)
  variables:
    # A pattern's syntax has an x in place of each escape and each class. One that quotes or names a class is left alone.
    - name: faults
      expression: |-
        object.spec.metrics.patterns.filter(p, !p.contains(r'\Q') && !p.contains('[:')).map(p,
          [p.findAll(r'(?s)\\.|\[\^?\]?(\\.|[^\]\\])*\]|.').map(token, size(token) == 1 ? token : 'x').join()].map(syntax,
            syntax.contains('[') || syntax.contains('\\') ? 'has an unclosed [ or ends in a backslash; close the class, or escape the character' :
            size(syntax.split('(')) != size(syntax.split(')')) ? 'has unbalanced parentheses; close each group, and escape a plain parenthesis' :
            ['(?=', '(?!', '(?<=', '(?<!'].exists(s, syntax.contains(s)) ? 'has a lookahead, a lookbehind or both, which RE2 lacks; match that text, outside the two groups' :
            ['(*', '(+', '|*', '|+', '**', '++', '*+', '+*', '?+'].exists(s, ('(' + syntax).contains(s)) ?
              'repeats nothing, or repeats a repetition; remove the operator, or escape it' :
            p.replace(r'\\', '').matches(r'\\[1-9]([^0-7]|$)') ? 'has a backreference, which RE2 lacks; spell the text out' :
            size(syntax.replace('(?P<', '(').replace('(?<', '(').replace('(?', '').findAll('[(]')) < 2 ?
              'needs two groups; capture the name and then the value, as in (loss) is (\\S+)' : ''
          ).map(fault, fault != '', 'spec.metrics.patterns: %s %s\n'.format([strings.quote(p), fault])).join()).join()
  validations:
    - {expression: "variables.faults == ''", messageExpression: "variables.faults.split('\\n').max()"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-metric-patterns
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-metric-patterns
  validationActions: [Deny]
