# Kubeflow Trainer ships a CRD of the same name that has no status.trials. Applying its manifests
# would erase each job's history at the next write, and deleting them would delete every job.
# Deleting the CRD of OptimizationPolicies would remove every team's limits.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-crd-guard
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: [v1]
        operations: [UPDATE, DELETE]
        resources: [customresourcedefinitions]
        scope: Cluster
  matchConditions:
    # resourceNames would miss the deletion of a collection, whose request has no name.
    - name: is-ours
      expression: >-
        oldObject.metadata.name in ['optimizationjobs.trainer.kubeflow.org', 'optimizationpolicies.trainer.kubeflow.org']
  variables:
    - name: definitions
      expression: "request.operation == 'DELETE' ? [oldObject] : [oldObject, object]"
    # For the stored CRD, then the incoming one. A write through any version prunes by that version's schema.
    - name: keepsHistory
      expression: >-
        variables.definitions.map(crd, crd.spec.versions.all(version,
          !version.served && !version.storage ||
          dyn(version).?schema.openAPIV3Schema.properties.status.properties.trials.hasValue()))
    - name: waived
      expression: >-
        variables.definitions.exists(crd,
          crd.metadata.?annotations[?'trainer.kubeflow.org/allow-history-loss'].orValue('') == 'true')
    - name: guarded
      expression: variables.keepsHistory[0] && !variables.waived
  validations:
    - expression: request.operation != 'UPDATE' || !variables.guarded || variables.keepsHistory[1]
      reason: Forbidden
      message: >-
        spec.versions: this schema has no status.trials, so every OptimizationJob would lose its history;
        if it comes with Kubeflow Trainer, leave this one CRD out of Trainer's manifests.
        To replace it anyway, annotate the CRD with trainer.kubeflow.org/allow-history-loss=true
    - expression: request.operation != 'DELETE' || !variables.guarded
      reason: Forbidden
      message: >-
        metadata.name: deleting this CRD deletes every OptimizationJob with its history; to go ahead, run
        "kubectl annotate crd optimizationjobs.trainer.kubeflow.org trainer.kubeflow.org/allow-history-loss=true"
        and delete it again. If you are removing Kubeflow Trainer, ignore this error.
        If you ran kubectl delete -k on optjob, the jobs are kept but the controller and this guard are not:
        kubectl apply -k brings them back, and a second delete removes the jobs
    - expression: request.operation != 'DELETE' || oldObject.spec.names.kind != 'OptimizationPolicy' || variables.waived
      reason: Forbidden
      message: >-
        metadata.name: deleting this CRD deletes the OptimizationPolicies of every namespace; to go ahead, run
        "kubectl annotate crd optimizationpolicies.trainer.kubeflow.org trainer.kubeflow.org/allow-history-loss=true"
        and delete it again. If you ran kubectl delete -k on optjob, the limits are kept but nothing enforces them:
        kubectl apply -k brings that back, and a second delete removes the limits
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-crd-guard
  annotations: {argocd.argoproj.io/sync-wave: "-1"}
spec:
  policyName: optjob-crd-guard
  validationActions: [Deny]
