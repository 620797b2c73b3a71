#!/usr/bin/env bash
# Prints the manifests of the kustomization OVERLAY, with IMG as the controller's image if that is set.
#
# Usage: hack/release/render.sh [TARGET...]
#
# Each TARGET is a kustomize selector, such as '{kind: Namespace}', of objects to leave out.
set -euo pipefail
unset CDPATH
overlay=$(cd "${OVERLAY:-$(dirname "$0")/../../kustomize/default}" && pwd -P)
if ! [[ ${IMG:-} =~ ^[A-Za-z0-9._/:@-]*$ ]]; then
  echo "IMG=$IMG is not the name of an image" >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Kustomize takes no absolute path as a resource, but it follows a link.
ln -s "$overlay" "$scratch/overlay"
{
  echo 'resources: [overlay]'
  echo 'patches:'
  if [ -n "${IMG:-}" ]; then
    echo '  - target: {kind: Deployment, name: optjob-controller}'
    echo "    patch: '- {op: replace, path: /spec/template/spec/containers/0/image, value: \"$IMG\"}'"
  fi
  for target in "$@"; do
    echo "  - target: $target"
    echo "    patch: '{\$patch: delete, kind: Any, metadata: {name: any}}'"
  done
} >"$scratch/kustomization.yaml"
"${KUBECTL:-kubectl}" kustomize "$scratch"
