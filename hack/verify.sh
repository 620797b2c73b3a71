#!/usr/bin/env bash
# Fails if generating again would change a file, or if a CRD or the Go API breaks what was released. It generates in
# a copy, so the checkout stays as it is.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/committed"
tar -c --exclude ./bin --exclude ./dist --exclude ./.git . | tar -x -C "$scratch/committed"
cp -R "$scratch/committed" "$scratch/generated"
ln -s "$PWD/bin" "$scratch/generated/bin"
"$scratch/generated/hack/generate.sh"
rm "$scratch/generated/bin"

if ! (cd "$scratch" && diff -ru committed generated); then
  echo "Generated files are stale. Run: make generate" >&2
  exit 1
fi
go run ./hack/crdcompat
hack/apidiff.sh
go mod tidy -diff
go mod tidy -C hack/tools -diff
go mod tidy -C test/e2e/peers -diff
