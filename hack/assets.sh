#!/usr/bin/env bash
# Prints the absolute path of a directory that holds etcd, kube-apiserver and kubectl.
#
# Usage: hack/assets.sh [MINOR]
#
# Without MINOR, KUBEBUILDER_ASSETS is used if it is set. Otherwise the programs come from
# conda-forge through micromamba or, failing that, from setup-envtest, and are kept under bin/.
set -euo pipefail
unset CDPATH

die() {
  echo "assets.sh: $*" >&2
  exit 1
}

holds_all() {
  [ -x "$1/etcd" ] && [ -x "$1/kube-apiserver" ] && [ -x "$1/kubectl" ]
}

answer() {
  cd "$1"
  pwd
  exit
}

if [ $# -eq 0 ] && [ -n "${KUBEBUILDER_ASSETS:-}" ]; then
  holds_all "$KUBEBUILDER_ASSETS" ||
    die "KUBEBUILDER_ASSETS=$KUBEBUILDER_ASSETS must hold etcd, kube-apiserver and kubectl; unset it to download them"
  answer "$KUBEBUILDER_ASSETS"
fi

minor=${1:-1.34}
[[ $# -le 1 && $minor =~ ^1\.[0-9]+$ ]] || die "usage: assets.sh [MINOR], where MINOR is a Kubernetes version such as 1.34"

root=$(cd "$(dirname "$0")/.." && pwd)
cache=$root/bin/kubernetes
mkdir -p "$cache"

# The link appears only after a whole download, so an interrupted one is never taken for a finished one.
link=$cache/$minor
holds_all "$link" && answer "$link"

if command -v micromamba >/dev/null; then
  echo "Getting Kubernetes $minor from conda-forge" >&2
  download=$(mktemp -d "$cache/conda-$minor.XXXXXX")
  trap 'rm -rf "$download"' EXIT
  if micromamba create --yes --quiet --prefix "$download/env" --override-channels --channel conda-forge \
    "kubernetes-server=$minor" "kubernetes-client=$minor" etcd >&2 && holds_all "$download/env/bin"; then
    trap - EXIT
    ln -sfn "$(basename "$download")/env/bin" "$link"
    answer "$link"
  fi
fi

echo "Getting Kubernetes $minor with setup-envtest" >&2
dir=$(go tool -C "$root/hack/tools" setup-envtest use "$minor.x" --bin-dir "$cache/envtest" --print path) ||
  die "cannot get Kubernetes $minor; set KUBEBUILDER_ASSETS to a directory that holds etcd, kube-apiserver and kubectl"
ln -sfn "$dir" "$link"
answer "$link"
