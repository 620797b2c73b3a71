name: 256 patched containers are counted
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 511m}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: &patch
                        spec:
                          template:
                            spec:
                              containers:
                                - {name: c0, resources: {limits: {cpu: 1m}}}
                                - {name: c1, resources: {limits: {cpu: 1m}}}
                                - {name: c2, resources: {limits: {cpu: 1m}}}
                                - {name: c3, resources: {limits: {cpu: 1m}}}
                                - {name: c4, resources: {limits: {cpu: 1m}}}
                                - {name: c5, resources: {limits: {cpu: 1m}}}
                                - {name: c6, resources: {limits: {cpu: 1m}}}
                                - {name: c7, resources: {limits: {cpu: 1m}}}
                                - {name: c8, resources: {limits: {cpu: 1m}}}
                                - {name: c9, resources: {limits: {cpu: 1m}}}
                                - {name: c10, resources: {limits: {cpu: 1m}}}
                                - {name: c11, resources: {limits: {cpu: 1m}}}
                                - {name: c12, resources: {limits: {cpu: 1m}}}
                                - {name: c13, resources: {limits: {cpu: 1m}}}
                                - {name: c14, resources: {limits: {cpu: 1m}}}
                                - {name: c15, resources: {limits: {cpu: 1m}}}
                    - {name: job1, template: *patch}
                    - {name: job2, template: *patch}
                    - {name: job3, template: *patch}
                    - {name: job4, template: *patch}
                    - {name: job5, template: *patch}
                    - {name: job6, template: *patch}
                    - {name: job7, template: *patch}
                    - {name: job8, template: *patch}
                    - {name: job9, template: *patch}
                    - {name: job10, template: *patch}
                    - {name: job11, template: *patch}
                    - {name: job12, template: *patch}
                    - {name: job13, template: *patch}
                    - {name: job14, template: *patch}
                    - {name: job15, template: *patch}
expect:
  verdict: deny
  field: spec.parallelTrials
  message: "enough for 1 of these trials"
---
name: more patched containers are refused, not let through uncounted
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {cpu: 8}}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: &patch
                        spec:
                          template:
                            spec:
                              containers:
                                - {name: c0, resources: {limits: {cpu: 1m}}}
                                - {name: c1, resources: {limits: {cpu: 1m}}}
                                - {name: c2, resources: {limits: {cpu: 1m}}}
                                - {name: c3, resources: {limits: {cpu: 1m}}}
                                - {name: c4, resources: {limits: {cpu: 1m}}}
                                - {name: c5, resources: {limits: {cpu: 1m}}}
                                - {name: c6, resources: {limits: {cpu: 1m}}}
                                - {name: c7, resources: {limits: {cpu: 1m}}}
                                - {name: c8, resources: {limits: {cpu: 1m}}}
                                - {name: c9, resources: {limits: {cpu: 1m}}}
                                - {name: c10, resources: {limits: {cpu: 1m}}}
                                - {name: c11, resources: {limits: {cpu: 1m}}}
                                - {name: c12, resources: {limits: {cpu: 1m}}}
                                - {name: c13, resources: {limits: {cpu: 1m}}}
                                - {name: c14, resources: {limits: {cpu: 1m}}}
                                - {name: c15, resources: {limits: {cpu: 1m}}}
                    - {name: job1, template: *patch}
                    - {name: job2, template: *patch}
                    - {name: job3, template: *patch}
                    - {name: job4, template: *patch}
                    - {name: job5, template: *patch}
                    - {name: job6, template: *patch}
                    - {name: job7, template: *patch}
                    - {name: job8, template: *patch}
                    - {name: job9, template: *patch}
                    - {name: job10, template: *patch}
                    - {name: job11, template: *patch}
                    - {name: job12, template: *patch}
                    - {name: job13, template: *patch}
                    - {name: job14, template: *patch}
                    - {name: job15, template: *patch}
                    - {name: job16, template: *patch}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "the template is too large to check"
---
name: 256 volumes are checked
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [python]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: &patch
                        spec:
                          template:
                            spec:
                              volumes:
                                - {name: v0, image: {reference: python}}
                                - {name: v1, image: {reference: python}}
                                - {name: v2, image: {reference: python}}
                                - {name: v3, image: {reference: python}}
                                - {name: v4, image: {reference: python}}
                                - {name: v5, image: {reference: python}}
                                - {name: v6, image: {reference: python}}
                                - {name: v7, image: {reference: python}}
                                - {name: v8, image: {reference: python}}
                                - {name: v9, image: {reference: python}}
                                - {name: v10, image: {reference: python}}
                                - {name: v11, image: {reference: python}}
                                - {name: v12, image: {reference: python}}
                                - {name: v13, image: {reference: python}}
                                - {name: v14, image: {reference: python}}
                                - {name: v15, image: {reference: python}}
                    - {name: job1, template: *patch}
                    - {name: job2, template: *patch}
                    - {name: job3, template: *patch}
                    - {name: job4, template: *patch}
                    - {name: job5, template: *patch}
                    - {name: job6, template: *patch}
                    - {name: job7, template: *patch}
                    - {name: job8, template: *patch}
                    - {name: job9, template: *patch}
                    - {name: job10, template: *patch}
                    - {name: job11, template: *patch}
                    - {name: job12, template: *patch}
                    - {name: job13, template: *patch}
                    - {name: job14, template: *patch}
                    - {name: job15, template: *patch}
expect: {verdict: admit}
---
name: more volumes are refused, not let through unchecked
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedImagePrefixes: [python]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimePatches:
          - manager: example.com/team
            trainingRuntimeSpec:
              template:
                spec:
                  replicatedJobs:
                    - name: node
                      template: &patch
                        spec:
                          template:
                            spec:
                              volumes:
                                - {name: v0, image: {reference: python}}
                                - {name: v1, image: {reference: python}}
                                - {name: v2, image: {reference: python}}
                                - {name: v3, image: {reference: python}}
                                - {name: v4, image: {reference: python}}
                                - {name: v5, image: {reference: python}}
                                - {name: v6, image: {reference: python}}
                                - {name: v7, image: {reference: python}}
                                - {name: v8, image: {reference: python}}
                                - {name: v9, image: {reference: python}}
                                - {name: v10, image: {reference: python}}
                                - {name: v11, image: {reference: python}}
                                - {name: v12, image: {reference: python}}
                                - {name: v13, image: {reference: python}}
                                - {name: v14, image: {reference: python}}
                                - {name: v15, image: {reference: python}}
                    - {name: job1, template: *patch}
                    - {name: job2, template: *patch}
                    - {name: job3, template: *patch}
                    - {name: job4, template: *patch}
                    - {name: job5, template: *patch}
                    - {name: job6, template: *patch}
                    - {name: job7, template: *patch}
                    - {name: job8, template: *patch}
                    - {name: job9, template: *patch}
                    - {name: job10, template: *patch}
                    - {name: job11, template: *patch}
                    - {name: job12, template: *patch}
                    - {name: job13, template: *patch}
                    - {name: job14, template: *patch}
                    - {name: job15, template: *patch}
                    - {name: job16, template: *patch}
expect:
  verdict: deny
  field: spec.trainJobTemplate
  message: "the template is too large to check"
---
name: far more containers get the same refusal, within the cost budget
base: jobset
patch:
  spec:
    workloadTemplate:
      spec:
        replicatedJobs: [&job {name: a, template: {spec: {template: {spec: {containers: [
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}},
          {name: c, resources: {limits: {cpu: 1}}}, {name: c, resources: {limits: {cpu: 1}}}]}}}}},
          *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job,
          *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job, *job]
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {maxResources: {a.io/a: 1, a.io/b: 1, a.io/c: 1, a.io/d: 1, a.io/e: 1, a.io/f: 1, a.io/g: 1, a.io/h: 1, a.io/i: 1, a.io/j: 1, a.io/k: 1, a.io/l: 1, a.io/m: 1, a.io/n: 1, a.io/o: 1, a.io/p: 1}}}
expect:
  verdict: deny
  message: too large to check
