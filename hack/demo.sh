#!/usr/bin/env bash
# Runs the quickstart search on a local cluster, and removes the cluster afterwards. Needs `make build`.
# Fails unless the search completes and the API server refuses a mistaken copy of it.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."

readonly example=kustomize/examples/quickstart
readonly patience=600 # seconds for the cluster to start, and for the search

die() {
  echo "demo: $*" >&2
  exit 1
}

command -v python3 >/dev/null || die "the trials need python3 on PATH"
[ -x bin/localcluster ] || die "bin/localcluster is missing; run make build"
KUBEBUILDER_ASSETS=$(hack/assets.sh)
export KUBEBUILDER_ASSETS

work=$(mktemp -d "${TMPDIR:-/tmp}/optjob-demo.XXXXXX")
cluster=
clean_up() {
  local status=$?
  trap '' INT TERM HUP PIPE
  set +e
  if [ -n "$cluster" ]; then
    printf '\n== Stopping the cluster\n'
    kill "$cluster" 2>/dev/null
    wait "$cluster" || [ "$status" -ne 0 ] || status=1
    [ "$status" -ne 1 ] || tail -n 30 "$work/log" >&2
  fi
  rm -rf "$work"
  exit "$status"
}
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 141' PIPE
trap 'exit 143' TERM

# Only ever this cluster, whatever the user's own kubeconfig points to.
kubectl() {
  PATH=$PWD/bin:$PATH KUBERC=off KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/cache "$KUBEBUILDER_ASSETS/kubectl" "$@"
}

show() {
  echo "\$ $*"
  "$@"
}

echo "== Starting a local cluster: a real API server and controller, with trials as local processes"
SECONDS=0
bin/localcluster --kubeconfig "$work/kubeconfig" >"$work/log" 2>&1 &
cluster=$!
until [ -e "$work/kubeconfig" ]; do
  kill -0 "$cluster" 2>/dev/null || die "the local cluster stopped"
  [ "$SECONDS" -lt "$patience" ] || die "the local cluster has not started after $patience seconds"
  sleep 0.2
done

printf '\n== Searching\n'
show kubectl apply --server-side -k "$example"
show kubectl optjob watch quickstart --timeout "${patience}s"
show kubectl get optjob
printf '\n== The results\n'
show kubectl optjob trials quickstart
show kubectl optjob best quickstart
show kubectl optjob logs quickstart --tail 3
show kubectl optjob report quickstart --output bin/quickstart.html

printf '\n== A mistake is refused when it is applied: here a logarithmic range starts at 0\n'
sed -e 's/name: quickstart/name: mistake/' -e 's/logUniform: {min: "[^"]*"/logUniform: {min: "0"/' "$example/quickstart.yaml" >"$work/mistake.yaml"
if refusal=$(kubectl apply --server-side -f "$work/mistake.yaml" 2>&1); then
  die "the mistake was accepted"
fi
echo "$refusal"
[[ $refusal == *"is invalid"*logUniform* ]] || die "the manifest was refused, but not for its mistake"
