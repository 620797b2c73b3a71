# The quickstart as a search that lives in Git. applications.yaml points Argo CD here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../quickstart
# Change this with any field that can no longer change, to start a new search.
nameSuffix: -v1
patches:
  - target: {kind: OptimizationJob}
    # Raise this to extend the search.
    patch: |
      - {op: replace, path: /spec/numTrials, value: 24}
