# Keeps each trial's record as it was written. As rules of the CRD, these would nearly double the time of a
# write at 1,000 records. The CRD keeps records from being removed or reordered.
#
# A record stands at its index, unless the history was written by hand. So each validation tries the record
# at that index, and otherwise searches all. Such a shortcut changes no verdict, so its line is marked for
# kubectl optjob test --mutate to skip.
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
      - apiGroups: [trainer.kubeflow.org]
        apiVersions: [v1alpha1]
        resources: [optimizationjobs/status]
        operations: [UPDATE]
        scope: Namespaced
  matchConditions:
    - name: has-history
      expression: oldObject.?status.trials.hasValue()

  validations:
    - expression: |-
        oldObject.status.trials.all(old,
          old.state in ['Pending', 'Running'] ||
          object.status.trials[?old.index] == optional.of(old) || // mutate:skip
          old in object.status.trials)
      message: "status.trials: a finished record never changes; add a new record instead"

    - expression: |-
        oldObject.status.trials.all(old,
          !(old.state in ['Pending', 'Running']) || // mutate:skip
          (object.status.trials[?old.index].trainJobName == optional.of(old.trainJobName) ? // mutate:skip
            [object.status.trials[old.index]] : object.status.trials
          ).exists(trial,
            trial.trainJobName == old.trainJobName && trial.index == old.index &&
            trial.?parameters == old.?parameters && trial.?parentTrial == old.?parentTrial &&
            trial.?repeat.orValue(0) == old.?repeat.orValue(0)))
      message: "status.trials: a trial's repeat, parent, index and parameters never change; add a new record instead"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-history
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  policyName: optjob-history
  validationActions: [Deny]
