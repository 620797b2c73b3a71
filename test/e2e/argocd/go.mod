// This pins the version of Argo CD whose manifests the suite installs. Its programs come from hack/conda.sh.
module github.com/optjob/optjob/test/e2e/argocd

go 1.27

require github.com/argoproj/argo-cd/v3 v3.4.3
