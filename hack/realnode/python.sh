#!/usr/bin/env bash
# Makes the image that the examples name, for the real node: conda-forge's Python, this machine's C library, and nothing else.
#
# Usage: python.sh TARBALL [SET], where a SET of hack/conda.sh may add packages.
set -euo pipefail
unset CDPATH
here=$(cd "$(dirname "$0")" && pwd)

python=$("$here/../conda.sh" "${2:-bare}")
files=$(mktemp -d)
trap 'rm -rf "$files"' EXIT
mkdir -p "$files/usr/local"
mkdir -m 1777 "$files/tmp"
cp -a "$python" "$python/../lib" "$files/usr/local"
find "$python/../lib/python3.13" -name '*.so' -exec ldd "$python/python3" {} + | grep -Eo '\s/(usr/)?lib[^ ]*' | sort -u |
  xargs cp --parents --dereference --target-directory "$files"
"$here/pack.sh" "$files" python:3.13-slim "$1"
