#!/usr/bin/env bash
# Fails if the Go API has changed since the release in a way that could break a program.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."
apidiff=$PWD/bin/tools/apidiff
module=$(go list -m)
release=$(cat hack/crdcompat/released/commit)

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  echo "SKIPPED apidiff, because this checkout lacks the release, $release; run git fetch --unshallow" >&2
  exit 0
fi
# The release never changes, so its API is read once.
released=$PWD/bin/api-$release
if [ ! -f "$released" ]; then
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  git archive "$release" | tar -x -C "$scratch"
  (cd "$scratch" && "$apidiff" -m -w "$scratch/api.export" "$module")
  mv "$scratch/api.export" "$released"
fi

breaks=$("$apidiff" -m -incompatible "$released" "$module" 2>&1 | sed '/^Ignoring internal package/d')
if [ -n "$breaks" ]; then
  echo "$breaks"$'\n'"These changes would break programs that were written against the release." >&2
  exit 1
fi
