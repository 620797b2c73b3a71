#!/usr/bin/env bash
# Writes a release to dist/: install.yaml, the plugin for each of PLUGIN_PLATFORMS, and their checksums.
set -euo pipefail
unset CDPATH
root=$(cd "$(dirname "$0")/.." && pwd)

manifests=$("$root/hack/deploy-render.sh")
[ -n "${IMG:-}" ] || echo "IMG is not set, so install.yaml names an image that no registry has: see docs/install.md" >&2
mkdir -p "$root/dist"
cd "$root/dist"
rm -f kubectl-optjob-* checksums.txt
echo "$manifests" >install.yaml

IFS=', ' read -ra platforms <<<"$PLUGIN_PLATFORMS"
for platform in "${platforms[@]}"; do
  (
    export GOOS=${platform%/*} GOARCH=${platform#*/}
    go build -ldflags="-s -w ${IMG:+-X github.com/optjob/optjob/hack/kubectl-optjob/convert.DefaultRelayImage=$IMG}" \
      -o "kubectl-optjob-$GOOS-$GOARCH$(go env GOEXE)" ../hack/kubectl-optjob
  )
done

if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" install.yaml kubectl-optjob-* | tee checksums.txt
