# Admission lets these through, and check refuses them.
name: a name with an equals sign
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: A=b}]}
expect: {verdict: admit}
---
name: an empty name in an initializer
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/initializer, value: {model: {env: [{name: ""}]}}}
expect: {verdict: admit}
---
name: valueFrom without a source
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: A, valueFrom: {}}]}
expect: {verdict: admit}
---
name: a field that env cannot read
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/env
    value: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]
expect: {verdict: admit}
---
name: a resource that env cannot read
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/env
    value: [{name: A, valueFrom: {resourceFieldRef: {resource: cpu}}}]
expect: {verdict: admit}
---
name: a secret key without a name
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/env, value: [{name: A, valueFrom: {secretKeyRef: {key: token}}}]}
expect: {verdict: admit}
---
name: envFrom without a source
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/envFrom, value: [{prefix: A_}]}
expect: {verdict: admit}
---
name: value with valueFrom
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/env
    value: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
expect: {verdict: admit}
