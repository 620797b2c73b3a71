name: a widget gets its defaults
base: widget
expect: {verdict: admit, object: {spec: {rule: 1}}}
---
name: the CRD refuses
base: widget
patch: {spec: {rule: 2}}
expect: {verdict: deny, field: spec, message: rule must be 1}
---
name: a misspelt field is refused
base: widget
patch: {spec: {rules: 1}}
expect: {verdict: deny, field: spec.rules, message: unknown field}
---
name: a policy refuses an update
base: widget
old: {}
patch: {spec: {deny: 2}}
expect: {verdict: deny, field: spec.deny, message: must be 1}
---
name: a policy sees the namespace
base: widget
parameters:
  - {apiVersion: v1, kind: Namespace, metadata: {labels: {frozen: "true"}}}
expect: {verdict: deny, message: the namespace is frozen}
---
name: a policy warns
base: widget
patch: {spec: {warn: 2}}
expect: {verdict: warn, field: spec.warn, message: should be 1}
