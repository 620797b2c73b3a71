# For the overlay that installs Argo CD, not the one that installs optjob.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: argocd-cm.yaml
    # A target finds the ConfigMap in whichever namespace Argo CD has.
    target: {kind: ConfigMap, name: argocd-cm}
