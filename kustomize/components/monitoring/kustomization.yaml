apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - alerts.yaml
  - scraper.yaml
  - service-monitor.yaml
