apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../../../../kustomize/default
components:
  - ../../../../../../kustomize/components/quota
