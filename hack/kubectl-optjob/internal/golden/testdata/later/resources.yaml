# Admission lets these through, and check refuses them.
name: a negative quantity
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: -1}}}
expect: {verdict: admit}
---
name: a GPU without its vendor
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {gpu: 1}}}
expect: {verdict: admit}
---
name: half a GPU
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 500m}}}
expect: {verdict: admit}
---
name: a GPU request without a limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {nvidia.com/gpu: 1}}}
expect: {verdict: admit}
---
name: a GPU request below its limit
base: job
patch:
  - op: add
    path: /spec/jobTemplate/spec/template/spec/containers/0/resources
    value: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}
expect: {verdict: admit}
---
name: a request above its limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 2}, limits: {cpu: 1500m}}}
expect: {verdict: admit}
---
name: a trainer's request above its limit
base: trainjob
patch:
  - {op: add, path: /spec/trainJobTemplate/spec/trainer/resourcesPerNode, value: {requests: {memory: 8Gi}, limits: {memory: 4Gi}}}
expect: {verdict: admit}
---
name: a fraction above its limit
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {requests: {cpu: 1.5}, limits: {cpu: 0.5}}}
expect: {verdict: admit}
---
name: half a GPU without quotes
base: job
patch:
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 0.5}}}
expect: {verdict: admit}
