#!/usr/bin/env bash
# Makes a release for this machine, and runs test/dist against it on a throwaway real node. Arguments go to the suite.
# See hack/realnode/README.md.
set -euo pipefail
unset CDPATH IMG OVERLAY KUBECTL
cd "$(dirname "$0")/.."
out=$PWD/bin/e2e-dist
version=v0.0.2-e2e
# The node has a network of its own, so this port is free there.
address=127.0.0.1:8088

hack/realnode/run.sh --check
if ! command -v prometheus promtool >/dev/null; then
  echo "e2e-dist: Prometheus is missing; run apt-get install --no-install-recommends prometheus" >&2
  exit 1
fi
export CGO_ENABLED=0
helm=$(hack/conda.sh helm)
python=$(hack/conda.sh project)
torch=$(hack/conda.sh recipes)
kubernetes=$(hack/assets.sh)
GOBIN=$out/tools go install sigs.k8s.io/krew/cmd/{krew,validate-krew-manifest}@v0.5.0
prometheus=$(go mod download -json github.com/prometheus-operator/prometheus-operator@v0.95.2 | awk -F '"' '$2 == "Dir" {print $4}')
# The suite runs go install, and the node has no route out.
go mod download
go test -c -o "$out/suite" ./test/dist

platform=linux/$(go env GOHOSTARCH)
PLATFORMS=$platform hack/release/image.sh
hack/realnode/python.sh "$out/python.tar" sklearn
rm -rf "$out/release" "$out/logs"
KUBECTL=$kubernetes/kubectl DIST_DIR=$out/release PLUGIN_PLATFORMS=$platform VERSION=$version IMG=optjob-controller:$version \
  RELEASE_URL=http://$address hack/release/dist.sh

PATH=$out/tools:$helm:$(go env GOROOT)/bin:$PATH
REALNODE_LOGS=$out/logs exec hack/realnode/run.sh --image dist/optjob-controller.tar --image "$out/python.tar" \
  "$out/suite" -ginkgo.v -python "$python/python" -torch "$torch/python" \
  -checkout "$PWD" -release "$out/release" -version $version -address $address -prometheus "$prometheus" "$@"
