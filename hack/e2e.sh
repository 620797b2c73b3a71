#!/usr/bin/env bash
# Builds the images and runs test/e2e, on a throwaway real node or, with E2E_CLUSTER=current and IMG, on the
# cluster of the current kubeconfig. In place of the suite with Trainer, E2E_SUITE=operators runs that with Kueue and
# the other operators, E2E_SUITE=argocd that with Argo CD, and E2E_SUITE=spot that which evicts Lightning.
# Arguments go to the suite. See hack/realnode/README.md.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."
out=$PWD/bin/e2e
kubectl=${KUBECTL:-kubectl}

die() {
  echo "e2e: $*" >&2
  exit 1
}

# The suite uninstalls all that it installs, so none of it may be there already.
refuse_used_cluster() {
  local found
  found=$("$kubectl" get --ignore-not-found --output name \
    crd/{optimizationjobs,trainjobs}.trainer.kubeflow.org crd/jobsets.jobset.x-k8s.io \
    namespace/{optjob-system,optjob-e2e,kubeflow-system})
  [ -z "$found" ] || die "the suite would remove what this cluster already has; use an empty one:"$'\n'"$found"
}

case ${E2E_CLUSTER:-realnode} in
  realnode)
    hack/realnode/run.sh --check
    image=optjob-controller:dev
    arch=$(go env GOHOSTARCH)
    ;;
  current)
    [ "${E2E_SUITE:-trainer}" = trainer ] || die "this suite leaves its peers installed, so it runs only on the throwaway node"
    image=${IMG:-}
    [[ $image =~ ^[^@]+/[^/@]+:[^/@]+$ ]] ||
      die "E2E_CLUSTER=current needs IMG=REGISTRY/REPOSITORY:TAG, which you can push to and the cluster can pull from"
    refuse_used_cluster
    arch=$("$kubectl" get nodes --output 'jsonpath={.items[0].status.nodeInfo.architecture}')
    ;;
  *) die "E2E_CLUSTER is realnode (the default) or current, not $E2E_CLUSTER" ;;
esac

# pack NAME MODULE PACKAGE ENTRYPOINT makes the image $image-NAME.
pack() {
  local destination=(--output "$out/$1.tar")
  [ "${E2E_CLUSTER:-}" != current ] || destination=(--push)
  GOOS=linux GOARCH=$arch go build -C "$2" -ldflags='-s -w' -o "$out/$1" "$3"
  images+=(--image "$out/$1.tar")
  "$out/image" --tag "$image-$1" --platform "linux/$arch" --entrypoint "$4" "${destination[@]}" "$out/$1"
}

module() {
  go list -C "$1" -m -f '{{.Dir}}' "$2"
}

export CGO_ENABLED=0
go build -o "$out/image" ./hack/release/image
images=()
peers=test/e2e/peers
go test -c -o "$out/suite" ./test/e2e
suite=("$out/suite" -ginkgo.v -ginkgo.label-filter "${E2E_SUITE:-trainer}" -image "$image")
if [ "${E2E_SUITE:-}" != spot ]; then
  pack trial . ./test/e2e/trial /trial
  pack jobset $peers sigs.k8s.io/jobset /manager
  suite+=(-jobset "$(module $peers sigs.k8s.io/jobset)")
fi
case ${E2E_SUITE:-trainer} in
  trainer)
    pack trainer $peers github.com/kubeflow/trainer/v2/cmd/trainer-controller-manager /manager
    python=${PYTHON:-$(hack/conda.sh python)/python}
    suite+=(-trainer "$(module $peers github.com/kubeflow/trainer/v2)" -python "$python")
    ;;
  operators)
    # operator NAME FOLDER MODULE PACKAGE ENTRYPOINT. No one version of Kubernetes' libraries builds them all.
    operator() {
      pack "$1" "test/e2e/operators/$2" "$3$4" "$5"
      suite+=("-$1" "$(module "test/e2e/operators/$2" "$3")")
    }
    operator kueue kueue sigs.k8s.io/kueue /cmd/kueue /manager
    operator mpi kueue github.com/kubeflow/mpi-operator /cmd/mpi-operator /opt/mpi-operator
    operator training training github.com/kubeflow/training-operator /cmd/training-operator.v1 /manager
    operator ray ray github.com/ray-project/kuberay/ray-operator '' /manager
    pack bash . ./test/e2e/trial /bin/bash
    ;;
  argocd)
    go mod download -C test/e2e/argocd github.com/argoproj/argo-cd/v3
    suite+=(-argocd "$(module test/e2e/argocd github.com/argoproj/argo-cd/v3)")
    go build -o "$out/path/" ./hack/kubectl-optjob
    PATH=$out/path:$PATH:$(hack/conda.sh argocd)
    ;;
  spot)
    python=$(hack/conda.sh recipes)/python
    suite+=(-python "$python")
    ;;
  *) die "E2E_SUITE is trainer (the default), operators, argocd or spot, not $E2E_SUITE" ;;
esac
suite+=("$@")

if [ "${E2E_CLUSTER:-}" = current ]; then
  PLATFORMS=linux/$arch hack/release/image.sh
  exec "${suite[@]}"
fi
IMG='' PLATFORMS=linux/$arch hack/release/image.sh
hack/realnode/python.sh "$out/python.tar"
images+=(--image "$out/python.tar")
rm -rf "$out/logs"
REALNODE_LOGS=$out/logs exec hack/realnode/run.sh --image dist/optjob-controller.tar "${images[@]}" "${suite[@]}"
