# An apply removes the fields that the last one set, so applying Trainer's manifests without this
# component would take the selector of webhook.yaml away, and no OptimizationJob could be created.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: trainer-webhook-guard
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [admissionregistration.k8s.io]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [validatingwebhookconfigurations]
        resourceNames: [validator.trainer.kubeflow.org]
        scope: Cluster
  variables:
    # For the stored configuration, then the incoming one: [true], [false], or [] without the entry.
    - name: disarmed
      expression: >-
        [oldObject, object].map(configuration, configuration.?webhooks.orValue([])
          .filter(webhook, webhook.name == 'validator.optimizationjob.trainer.kubeflow.org')
          .map(webhook, webhook.?objectSelector.matchExpressions.orValue([])
            .exists(term, term.key == 'trainer.kubeflow.org/disarmed')))
  validations:
    - expression: variables.disarmed != [[true], [false]]
      reason: Forbidden
      message: >-
        webhooks: without its objectSelector, validator.optimizationjob.trainer.kubeflow.org would refuse
        optjob's OptimizationJobs; add optjob's kustomize/components/trainer to the overlay that installs Trainer.
        To go back to Trainer's own OptimizationJob, delete the ValidatingAdmissionPolicyBinding trainer-webhook-guard
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: trainer-webhook-guard
spec:
  policyName: trainer-webhook-guard
  validationActions: [Deny]
