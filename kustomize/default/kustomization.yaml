apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Each object names its own namespace: kustomize would put one set here on the cluster-scoped policies too.
labels:
  - pairs: {app.kubernetes.io/name: optjob}
resources:
  - ../../crds
  - ../../policies
  - namespace.yaml
  - role.yaml
  - service-account.yaml
  - workloads-role.yaml
  - user-roles.yaml
  - deployment.yaml
  - metrics.yaml
