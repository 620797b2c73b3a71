#!/usr/bin/env bash
# Fails if a package that is promised to Go programs has changed since the release in a way that could break one.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."
apidiff=$PWD/bin/tools/apidiff
module=$(go list -m)
release=$(cat hack/crdcompat/released/commit)
# Each of these includes the packages below it. Every other Go name may change.
promised=(api/v1alpha1 api/client)

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  echo "SKIPPED apidiff, because this checkout lacks the release, $release; run git fetch --unshallow" >&2
  exit 0
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

breaks=
for path in "${promised[@]}"; do
  # The release never changes, so its API is read once.
  released=$PWD/bin/${path//\//-}-$release
  if [ ! -f "$released" ]; then
    git archive "$release" | tar -x -C "$scratch"
    (cd "$scratch" && "$apidiff" -m -w api.export "$module/$path")
    mv "$scratch/api.export" "$released"
  fi
  found=$("$apidiff" -m -incompatible "$released" "$module/$path" 2> >(sed '/^Ignoring internal package/d' >&2))
  breaks+=${found:+$found$'\n'}
done

if [ -n "$breaks" ]; then
  echo "${breaks}These changes would break programs that were written against the release." >&2
  exit 1
fi
