name: the CRD of the policies cannot be deleted
base: policy-crd
old: {}
operation: Delete
expect:
  verdict: deny
  field: metadata.name
  message: "kubectl annotate crd optimizationpolicies.trainer.kubeflow.org trainer.kubeflow.org/allow-history-loss=true"
---
name: the annotation allows its deletion
base: policy-crd
old: {metadata: {annotations: {trainer.kubeflow.org/allow-history-loss: "true"}}}
operation: Delete
expect: {verdict: admit}
---
name: it can be updated
base: policy-crd
old: {}
patch: {metadata: {labels: {team: vision}}}
expect: {verdict: admit}
