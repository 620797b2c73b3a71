#!/usr/bin/env bash
# Makes an image for the real node, which can pull none, of the files in a directory.
#
# Usage: pack.sh DIRECTORY TAG TARBALL
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -C "$1" -cf "$work/files.tar" .
read -r layer _ < <(sha256sum "$work/files.tar")
# The command is for the image that is every pod's sandbox.
printf '{"os":"linux","architecture":"%s","rootfs":{"type":"layers","diff_ids":["sha256:%s"]},"config":%s}' \
  "$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')" "$layer" '{"Cmd":["/bin/sleep","9999d"]}' >"$work/image.json"
printf '[{"RepoTags":["%s"],"Config":"image.json","Layers":["files.tar"]}]' "$2" >"$work/manifest.json"
tar -C "$work" -cf "$3" manifest.json image.json files.tar
