#!/usr/bin/env bash
# Builds the Python package's wheel. Run it from the module's root.
#
# Usage: hack/release/wheel.sh VERSION DIRECTORY
set -euo pipefail

# Python has no name for most pre-releases, so those become local versions: v1.2.3-x is 1.2.3.dev0+x.
pep440=$(sed -E 's/^v//; /^[0-9.]+(-(alpha|beta|rc|dev)(\.?[0-9]+)?)?(\+.*)?$/!{s/\+/./; s/-/.dev0+/;}' <<<"$1")
python=${PYTHON:-$(hack/conda.sh wheel)/python}
source=$(mktemp -d)
trap 'rm -rf "$source"' EXIT
cp -R LICENSE api/python/optjob "$source"
sed "s/^version = .*/version = \"$pep440\"/" api/python/pyproject.toml >"$source/pyproject.toml"
cd "$source"
HATCH_QUIET=1 "$python" -m hatchling build --target wheel --directory "$2"
