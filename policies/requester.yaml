# The controller creates trials and reads their logs with its own rights. This policy keeps it from lending them.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: optjob-requester
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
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
        operations: [CREATE, UPDATE]
        scope: Namespaced
  matchConditions:
    # Resuming and scaling up only spend a budget that someone with the rights has granted.
    # Without maxFailedTrials a job gives up at its tenth failure, so setting it above 9 is a raise too.
    - name: grants-budget
      expression: |- # Generated from $grantsBudget in api/shared.yaml.
        request.operation == 'CREATE' ||
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate', 'parameters', 'constraints',
         'objectives', 'metrics', 'pruneAlgorithm', 'repeats'].exists(field,
          dyn(object.spec)[?field] != dyn(oldObject.spec)[?field]) ||
        object.spec.numTrials > oldObject.spec.numTrials ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([])) ||
        has(oldObject.spec.maxFailedTrials) && !has(object.spec.maxFailedTrials) ||
        object.spec.?maxFailedTrials.orValue(0) > oldObject.spec.?maxFailedTrials.orValue(9) ||
        ['activeDeadlineSeconds', 'maxTrialsWithoutImprovement', 'maxGPUHours'].exists(limit,
          double(dyn(object.spec)[?limit].orValue(dyn('Infinity'))) >
          double(dyn(oldObject.spec)[?limit].orValue(dyn('Infinity'))))

  variables:
    - name: field
      expression: |- # Generated from $templateField in api/shared.yaml.
        ['jobTemplate', 'trainJobTemplate', 'workloadTemplate'].filter(field, field in dyn(object.spec))[0]

    - name: trial
      expression: >-
        has(object.spec.jobTemplate) ? {'group': 'batch', 'resource': 'jobs'} :
        has(object.spec.trainJobTemplate) ? {'group': 'trainer.kubeflow.org', 'resource': 'trainjobs'} :
        {'group': object.spec.workloadTemplate.apiVersion.find('^.*/').replace('/', ''),
         'resource': string(object.spec.workloadTemplate.resource)}

  validations:
    - expression: >-
        authorizer.group(variables.trial.group).resource(variables.trial.resource)
          .namespace(request.namespace).check('create').allowed()
      reason: Forbidden
      messageExpression: >-
        'spec.%s: creating a job, changing its search or raising its budget needs the right to create its trials; '
          .format([variables.field]) +
        'ask for create on %s%s in namespace %s'.format([
          variables.trial.resource, variables.trial.group == '' ? '' : '.' + variables.trial.group, request.namespace])

    - expression: >-
        authorizer.group('').resource('pods').subresource('log')
          .namespace(request.namespace).check('get').allowed()
      reason: Forbidden
      messageExpression: >-
        'spec.objectives: metrics are read from the logs of trials, so creating a job, changing its search or ' +
        'raising its budget needs the right to read them; ask for get on pods/log in namespace ' + request.namespace
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-requester
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-requester
  validationActions: [Deny]
