#!/usr/bin/env bash
# Rewrites every generated file from the Go types and the policies. `make generate` builds the tools and calls this.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."
PATH=$PWD/bin/tools:$PATH

api=github.com/optjob/optjob/api
common=(--go-header-file /dev/null)

controller-gen object paths=./api/v1alpha1
rm -rf crds/schema
crdgen
go run ./hack/rulesdoc
hack/commandsdoc.sh >docs/commands.md
controller-gen rbac:roleName=optjob-controller paths=./controller/internal/reconciler output:rbac:dir=kustomize/default

rm -rf api/client
trainer=github.com/kubeflow/trainer/v2/pkg
applyconfiguration-gen "${common[@]}" --output-dir api/client/applyconfiguration --output-pkg $api/client/applyconfiguration \
  --external-applyconfigurations "k8s.io/api/batch/v1.JobSpec:k8s.io/client-go/applyconfigurations/batch/v1,$trainer/apis/trainer/v1alpha1.TrainJobSpec:$trainer/client/applyconfiguration/trainer/v1alpha1" \
  $api/v1alpha1
client-gen "${common[@]}" --output-dir api/client/clientset --output-pkg $api/client/clientset --clientset-name versioned \
  --apply-configuration-package $api/client/applyconfiguration --input-base "" --input $api/v1alpha1
lister-gen "${common[@]}" --output-dir api/client/listers --output-pkg $api/client/listers $api/v1alpha1
informer-gen "${common[@]}" --output-dir api/client/informers --output-pkg $api/client/informers \
  --versioned-clientset-package $api/client/clientset/versioned --listers-package $api/client/listers $api/v1alpha1
