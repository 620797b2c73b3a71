name: an update cannot drop status.trials
base: crd
old: {}
patch:
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations}
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/trials}
expect:
  verdict: deny
  field: spec.versions
  message: "leave this one CRD out of Trainer's manifests"
---
name: a second served version needs status.trials too
base: crd
old: {}
patch:
  - op: add
    path: /spec/versions/-
    value: {name: v1alpha2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
expect:
  verdict: deny
  field: spec.versions
  message: "has no status.trials"
---
name: the incoming annotation allows dropping status.trials
base: crd
old: {}
patch:
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations}
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/trials}
  - {op: add, path: /metadata/annotations, value: {trainer.kubeflow.org/allow-history-loss: "true"}}
expect: {verdict: admit}
---
name: the stored annotation allows dropping status.trials
base: crd
old: {metadata: {annotations: {trainer.kubeflow.org/allow-history-loss: "true"}}}
patch:
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations}
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/trials}
  - {op: remove, path: /metadata/annotations}
expect: {verdict: admit}
---
name: no other value than true opts out
base: crd
old: {metadata: {annotations: {trainer.kubeflow.org/allow-history-loss: "false"}}}
patch:
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations}
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/trials}
expect:
  verdict: deny
  field: spec.versions
  message: "allow-history-loss=true"
---
name: an update that keeps status.trials passes
base: crd
old: {}
patch: {spec: {names: {shortNames: [optjob, oj]}}}
expect: {verdict: admit}
---
name: a label edit passes
base: crd
old: {}
patch: {metadata: {labels: {team: vision}}}
expect: {verdict: admit}
---
name: the CRD cannot be deleted
base: crd
old: {}
operation: Delete
expect:
  verdict: deny
  field: metadata.name
  message: "kubectl annotate crd optimizationjobs.trainer.kubeflow.org trainer.kubeflow.org/allow-history-loss=true"
---
name: the annotation allows deletion
base: crd
old: {metadata: {annotations: {trainer.kubeflow.org/allow-history-loss: "true"}}}
operation: Delete
expect: {verdict: admit}
---
name: a version that is neither served nor stored needs no history
base: crd
old: {}
patch:
  - {op: add, path: /spec/versions/-, value: {name: v1alpha2, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}}
expect: {verdict: admit}
---
name: the stored version needs it, served or not
base: crd
old: {}
patch:
  - {op: replace, path: /spec/versions/0/storage, value: false}
  - {op: add, path: /spec/versions/-, value: {name: v1alpha2, served: false, storage: true, schema: {openAPIV3Schema: {type: object}}}}
expect:
  verdict: deny
  message: has no status.trials
---
name: a CRD that keeps no history is not ours to guard
base: crd
old:
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations}
  - {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/status/properties/trials}
operation: Delete
expect: {verdict: admit}
