# A CustomResourceDefinition without a spec stands for the installed one of that name.
# Use it as `base: crd`, with `old: {}` and a `patch`, or with `operation: Delete`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: optimizationjobs.trainer.kubeflow.org}
