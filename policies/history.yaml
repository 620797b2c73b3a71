# Keeps each trial's record as it was written. As rules of the CRD, these would nearly double the time of a write at 1,000 records.
# The CRD keeps records from being removed or reordered. A record stands at its index, unless the history was written by hand.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-history
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs/status], operations: [UPDATE], scope: Namespaced}
  matchConditions:
    - name: has-history
      expression: has(oldObject.status) && has(oldObject.status.trials) && size(oldObject.status.trials) > 0
  validations:
    - expression: |-
        oldObject.status.trials.all(old, old.state in ['Pending', 'Running'] || object.status.trials[?old.index] == optional.of(old) || old in object.status.trials)
      message: "status.trials: a finished record never changes; add a new record instead"
    - expression: |-
        oldObject.status.trials.all(old, !(old.state in ['Pending', 'Running']) ||
          (object.status.trials[?old.index].trainJobName == optional.of(old.trainJobName) ? [object.status.trials[old.index]] : object.status.trials).exists(trial,
            trial.trainJobName == old.trainJobName && trial.index == old.index && trial.?parameters == old.?parameters && trial.?parentTrial == old.?parentTrial))
      message: "status.trials: a trial's parent, index and parameters never change; add a new record instead"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-history
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  policyName: optjob-history
  validationActions: [Deny]
