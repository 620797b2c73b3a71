# Set repoURL to your copy of this repository, and the image to the one that `make image` pushed.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: optjob
  namespace: argocd
  annotations:
    argocd.argoproj.io/compare-options: ServerSideDiff=true
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/optjob.git
    targetRevision: main
    path: kustomize/default
    kustomize:
      images:
        - optjob-controller=registry.example.com/optjob-controller:dev
  destination:
    server: https://kubernetes.default.svc
    namespace: optjob-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [ServerSideApply=true]
    retry: {limit: 5, refresh: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: searches
  namespace: argocd
  annotations:
    argocd.argoproj.io/compare-options: ServerSideDiff=true
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/optjob.git
    targetRevision: main
    path: kustomize/examples/argocd
  destination:
    server: https://kubernetes.default.svc
    namespace: searches
  syncPolicy:
    # Pruning a job deletes its history, so that is left to a person.
    automated: {prune: false, selfHeal: true}
    syncOptions: [ServerSideApply=true, CreateNamespace=true]
    # The first sync fails until the Application above has installed the CRD.
    retry:
      limit: 10
      # Without this, a fix in Git waits until every retry of the refused commit has failed.
      refresh: true
      backoff: {duration: 10s, factor: 2, maxDuration: 3m}
