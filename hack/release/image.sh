#!/usr/bin/env bash
# Builds the image of the controller and the relay: pushed to IMG if that is set, and otherwise as dist/optjob-controller.tar.
# PLATFORMS lists OS/ARCH pairs, separated by commas or spaces.
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/../.."

if [ -n "${IMG:-}" ]; then
  destination=(--tag "$IMG" --push)
  : "${PLATFORMS:=linux/amd64,linux/arm64}"
else
  destination=(--tag optjob-controller:dev --output dist/optjob-controller.tar)
  : "${PLATFORMS:=linux/$(go env GOHOSTARCH)}"
fi

IFS=', ' read -ra platforms <<<"$PLATFORMS"
binaries=()
for platform in "${platforms[@]}"; do
  binary=bin/image/$platform/optjob-controller
  GOOS=${platform%/*} GOARCH=${platform#*/} go build -ldflags='-s -w' -o "$binary" ./controller
  GOOS=${platform%/*} GOARCH=${platform#*/} go build -ldflags='-s -w' -o "${binary%/*}/" ./hack/optjob-relay
  binaries+=("$binary")
done
list=$(IFS=,; echo "${platforms[*]}")
notices=bin/image/THIRD_PARTY_NOTICES.txt
go run ./hack/release/packager notices --platform "$list" --output $notices ./controller ./hack/optjob-relay
go run ./hack/release/image "${destination[@]}" --with optjob-relay --license LICENSE --license $notices --platform "$list" "${binaries[@]}"
