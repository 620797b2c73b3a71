# Admission lets these through, and check refuses them.
name: an annotation key with two slashes
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/metadata, value: {annotations: {a/b/c: x}}}
expect: {verdict: admit}
