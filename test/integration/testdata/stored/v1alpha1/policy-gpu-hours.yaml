# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationPolicy
metadata:
  creationTimestamp: "2026-12-29T21:54:09Z"
  generation: 1
  name: limits
  namespace: recording-tk6mz
  uid: dae68b66-f40d-495e-976b-3c0f637dd888
spec:
  maxGPUHours: "100"
