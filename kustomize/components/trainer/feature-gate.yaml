# Holds a value for kustomization.yaml, and is never applied.
apiVersion: v1
kind: ConfigMap
metadata:
  name: optjob-trainer-feature-gate
  annotations:
    config.kubernetes.io/local-config: "true"
data:
  gate: OptimizationJob=false
