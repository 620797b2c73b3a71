#!/usr/bin/env bash
# Writes a release to dist/, or to DIST_DIR. docs/install.md lists its files and the variables.
set -euo pipefail
unset CDPATH
root=$(cd "$(dirname "$0")/../.." && pwd)

manifests=$("$root/hack/release/render.sh")
[ -n "${IMG:-}" ] || echo "IMG is not set, so install.yaml and the chart name an image that no registry has: see docs/install.md" >&2
version=${VERSION:-v0.0.0-dev}
IFS=', ' read -ra platforms <<<"$PLUGIN_PLATFORMS"
list=$(IFS=,; echo "${platforms[*]}")
dist=${DIST_DIR:-$root/dist}
mkdir -p "$dist"
dist=$(cd "$dist" && pwd)

# The files gather here first, so that a failure leaves the last release whole.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$root"
go build -o bin/packager ./hack/release/packager

echo "$manifests" >"$stage/install.yaml"
bin/packager chart --dir "$stage" --version "$version" --image "${IMG:-}"

plugin=github.com/optjob/optjob/hack/kubectl-optjob/internal
link="-s -w -X $plugin/commands.releaseVersion=$version ${IMG:+-X $plugin/convert.DefaultRelayImage=$IMG}"
for platform in "${platforms[@]}"; do
  (
    export GOOS=${platform%/*} GOARCH=${platform#*/}
    go build -ldflags="$link" -o "$stage/kubectl-optjob-$GOOS-$GOARCH$(go env GOEXE)" ./hack/kubectl-optjob
  )
done
cp LICENSE "$stage"
bin/packager notices --platform "$list" --output "$stage/THIRD_PARTY_NOTICES.txt" ./hack/kubectl-optjob
bin/packager plugin --dir "$stage" --version "$version" --url "${RELEASE_URL:-}" --platform "$list" \
  LICENSE "$stage/THIRD_PARTY_NOTICES.txt"

if [ -n "${PYTHON:-}" ] || command -v micromamba >/dev/null; then
  hack/release/wheel.sh "$version" "$stage"
else
  echo "There is no wheel: it needs micromamba, or PYTHON set to a Python that has hatchling" >&2
fi

cd "$stage"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
files=(*)
"${sum[@]}" "${files[@]}" | tee checksums.txt
rm -f "$dist"/kubectl-optjob[-_]* "$dist"/optjob-[0-9]*.{tgz,whl}
mv ./* "$dist"
