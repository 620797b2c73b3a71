# Refuses a pattern in metrics.patterns that the controller could not use.
#
# CEL cannot catch the error of compiling a bad expression. So the usual mistakes are found by reading
# the pattern's tokens, and it is compiled only at the end, which refuses the rest in RE2's words.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-metric-patterns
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
        # The patterns are immutable.
        operations: [CREATE]
        scope: Namespaced
  matchConditions:
    - name: has-patterns
      expression: has(object.spec.metrics) && has(object.spec.metrics.patterns)
  variables:
    # A token is a quotation, an escape, a class, the opening of a group, a count, or one character.
    - name: tokenized
      expression: |-
        object.spec.metrics.patterns.map(p, {'text': dyn(p), 'tokens': dyn(p.findAll(
          r'(?s)\\Q.*?(\\E|$)|\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?P?<\w+>|\(\?[imsU-]*[:)]|\{\d+(,\d*)?\}|.'))})
    # The shape has a character for each token: C and N open capturing and other groups, ! is unfinished, a is an atom.
    - name: patterns
      expression: |-
        variables.tokenized.map(p, {'text': p.text, 'tokens': p.tokens, 'shape': dyn(p.tokens.map(t,
          t in [')', '|', '?', '*'] ? t :
          t == '+' || t.startsWith('{') && size(t) > 1 ? '*' :
          t in ['[', '[]', '[^]', '\\'] ? '!' :
          !t.startsWith('(') ? 'a' :
          t.endsWith(')') ? '' : t.endsWith(':') ? 'N' : 'C').join())})
    - name: faults
      expression: |-
        variables.patterns.map(p, [
          p.shape.contains('!') ? 'has an unclosed [ or ends in a backslash; close the class, or escape the character' :
          p.shape.contains('C?') ? 'has a lookahead, a lookbehind or another (?...) that RE2 lacks; match that text, outside the two groups' :
          !p.shape.matches(r'^([a|*?]|[CN]([a|*?]|[CN]([a|*?]|[CN]([a|*?]|[CN]([a|*?]|[CN]([a|*?]|[CN][a|*?]*\))*\))*\))*\))*\))*\))*$') ?
            'has unbalanced parentheses, or groups more than six deep; close each group, and escape a plain parenthesis' :
          p.shape.matches(r'(^|[CN|])[*?]|[*?]\*|[*?]\?\?') ? 'repeats nothing, or repeats a repetition; remove the operator, or escape it' :
          p.tokens.exists(t, t.startsWith('{') && t.matches(r'\d') && [t.findAll(r'\d+').map(n, double(n))].exists(n, !n.isSorted() || n.max() > 1000.0)) ?
            'has a count that is reversed or above 1000; write the smaller number first' :
          p.tokens.exists(t, !t.startsWith('\\Q') && t.findAll(r'\\.').exists(e, e.matches(r'[^[:punct:] aftnrvdDsSwWbBAzpPx0]'))) ?
            'has a backreference or an escape that RE2 lacks; spell the text out' :
          p.tokens.exists(t, t.startsWith('[') && t.substring(t.startsWith('[^') ? 2 : 1).findAll(r'\\x(\{\w*\}|..)|\\.|[^\\]-[^\\\]]|.')
              .exists(r, size(r) == 3 && r.charAt(0) > r.charAt(2))) ?
            'has a reversed range in a class; swap its ends, or put a plain - last' :
          size(p.shape.findAll('C')) < 2 ? 'needs two groups; capture the name and then the value, as in (loss) is (\\S+)' :
          size(''.findAll(p.text)) >= 0 ? '' : ''
        ].map(fault, fault == '' ? '' : 'spec.metrics.patterns: %s %s'.format([strings.quote(p.text), fault]))[0]).filter(fault, fault != '')
  validations:
    - expression: size(variables.faults) == 0
      messageExpression: variables.faults[0]
      message: "spec.metrics.patterns: each must be an RE2 expression that captures a name and then a value"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-metric-patterns
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  policyName: optjob-metric-patterns
  validationActions: [Deny]
