# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationPolicy
metadata:
  creationTimestamp: "2026-12-25T08:21:13Z"
  generation: 1
  name: limits
  namespace: recording-5q4bh
  uid: 813be9bf-df44-4bfb-b564-989454a75929
spec:
  allowedImagePrefixes:
  - example.com/ml
  allowedRuntimes:
  - kind: ClusterTrainingRuntime
    name: torch-distributed
  - kind: TrainingRuntime
    name: own
  maxParallelTrials: 8
  maxResources:
    cpu: 500m
    memory: 64Gi
    nvidia.com/gpu: "8"
  maxTrials: 100
