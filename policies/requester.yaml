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
      - {apiGroups: [trainer.kubeflow.org], apiVersions: [v1alpha1], resources: [optimizationjobs], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
    # Resuming and scaling up only spend a budget that someone with the rights has granted.
    - name: grants-budget
      expression: |- # Generated from $grantsBudget in api/shared.yaml.
        request.operation == 'CREATE' || object.spec.numTrials > oldObject.spec.numTrials ||
        (has(object.spec.maxFailedTrials) ? object.spec.maxFailedTrials > oldObject.spec.?maxFailedTrials.orValue(9) : has(oldObject.spec.maxFailedTrials)) ||
        object.spec.?activeDeadlineSeconds.orValue(4294967296) > oldObject.spec.?activeDeadlineSeconds.orValue(4294967296) ||
        object.spec.?maxTrialsWithoutImprovement.orValue(1001) > oldObject.spec.?maxTrialsWithoutImprovement.orValue(1001) ||
        double(object.spec.?maxGPUHours.orValue('Infinity')) > double(oldObject.spec.?maxGPUHours.orValue('Infinity')) ||
        size(object.spec.?startingPoints.orValue([])) > size(oldObject.spec.?startingPoints.orValue([]))
  variables:
    - name: trial
      expression: >-
        has(object.spec.jobTemplate) ? {'path': 'spec.jobTemplate', 'group': 'batch', 'resource': 'jobs'} :
        has(object.spec.trainJobTemplate) ? {'path': 'spec.trainJobTemplate', 'group': 'trainer.kubeflow.org', 'resource': 'trainjobs'} :
        {'path': 'spec.workloadTemplate', 'group': object.spec.workloadTemplate.apiVersion.find('^.*/').replace('/', ''),
         'resource': string(object.spec.workloadTemplate.resource)}
  validations:
    - expression: authorizer.group(variables.trial.group).resource(variables.trial.resource).namespace(request.namespace).check('create').allowed()
      reason: Forbidden
      messageExpression: >-
        '%s: creating a job or raising its budget needs the right to create its trials; ask for create on %s%s in namespace %s'
          .format([variables.trial.path, variables.trial.resource, variables.trial.group == '' ? '' : '.' + variables.trial.group, request.namespace])
    - expression: authorizer.group('').resource('pods').subresource('log').namespace(request.namespace).check('get').allowed()
      reason: Forbidden
      messageExpression: >-
        'spec.objectives: metrics are read from the logs of trials, so creating a job or raising its budget needs the right to read them; ' +
        'ask for get on pods/log in namespace ' + request.namespace
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: optjob-requester
  annotations: {argocd.argoproj.io/sync-wave: "-3"}
spec:
  policyName: optjob-requester
  validationActions: [Deny]
