name: an image with a tag is pulled once
base: pod
expect: {verdict: admit, object: {spec: {containers: [{imagePullPolicy: IfNotPresent}]}}}
---
name: an image without one is pulled on every start
base: pod
patch: {spec: {containers: [{name: a, image: a}]}}
expect: {verdict: deny, message: no pull on every start}
---
name: a misspelt field of a built-in kind is refused
base: pod
patch: {spec: {hostNetwrok: true}}
expect: {verdict: deny, field: spec.hostNetwrok, message: unknown field}
---
name: what was stored before the namespace was labelled cannot be kept
base: debug
old: {}
patch: {data: {more: "1"}}
parameters: [{apiVersion: v1, kind: Namespace, metadata: {labels: {tier: prod}}}]
expect: {verdict: deny, message: no debugging here}
---
name: but it can be mended
base: debug
old: {}
patch: {data: {debug: null, more: "1"}}
parameters: [{apiVersion: v1, kind: Namespace, metadata: {labels: {tier: prod}}}]
expect: {verdict: admit}
---
name: other namespaces may debug
base: debug
parameters: [{apiVersion: v1, kind: Namespace}]
expect: {verdict: admit}
---
name: a binding that needs its parameter lets the old object be stored
object: {apiVersion: v1, kind: Service, metadata: {name: one}, spec: {ports: [{port: 80}]}}
old: {}
patch: {spec: {ports: [{port: 22}]}}
parameters: [{apiVersion: v1, kind: ConfigMap, metadata: {name: ports}, data: {"80": ""}}]
expect: {verdict: deny, message: the port is not listed}
