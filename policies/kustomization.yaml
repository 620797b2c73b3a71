apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - advice.yaml
  - crd-guard.yaml
  - history.yaml
  - requester.yaml
  - search-space.yaml
  - trial-template.yaml
