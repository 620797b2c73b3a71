apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: optjob-system
labels:
  - pairs: {app.kubernetes.io/name: optjob}
resources:
  - ../../crds
  - ../../policies
  - namespace.yaml
  - role.yaml
  - service-account.yaml
  - deployment.yaml
