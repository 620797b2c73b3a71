# This stands for the installed CRD of the quota component.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: optimizationpolicies.trainer.kubeflow.org}
