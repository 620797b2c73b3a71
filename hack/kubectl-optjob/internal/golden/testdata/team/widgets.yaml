# A team's own CRD and policies. Each expression divides by a field, so 0 makes it an evaluation error.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                rule: {type: integer, default: 1}
                deny: {type: integer, default: 1}
                warn: {type: integer, default: 1}
              x-kubernetes-validations:
                - {rule: 1 / self.rule == 1, message: rule must be 1}
---
apiVersion: v1
kind: Namespace
metadata: {name: default}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: widget-deny}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
  validations:
    - {expression: 1 / object.spec.deny == 1, message: "spec.deny: must be 1"}
    - {expression: "!('frozen' in namespaceObject.metadata.labels)", message: the namespace is frozen}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: widget-deny}
spec: {policyName: widget-deny, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: widget-warn}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}
  validations:
    - {expression: 1 / object.spec.warn == 1, message: "spec.warn: should be 1"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: widget-warn}
spec: {policyName: widget-warn, validationActions: [Warn]}
