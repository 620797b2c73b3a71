#!/usr/bin/env bash
# Runs the benchmarks of test/bench that match PATTERN, or all of them. See docs/performance.md.
#
# Usage: hack/bench.sh [PATTERN [FLAG...]]
set -euo pipefail
unset CDPATH
cd "$(dirname "$0")/.."
export CGO_ENABLED=0
pattern=${1:-.}
suite=("$PWD/bin/bench/suite" -test.run '^$' -test.benchtime 1x -test.v "${@:2}")

KUBEBUILDER_ASSETS=$(hack/assets.sh)
export KUBEBUILDER_ASSETS
go test -c -o bin/bench/suite ./test/bench
chosen=$(bin/bench/suite -test.list "$pattern")
if [ -z "$chosen" ]; then
  echo "bench: no benchmark matches $pattern; there are:"$'\n'"$(bin/bench/suite -test.list .)" >&2
  exit 1
fi

# A missed target does not keep the other benchmarks from running.
status=0
for name in $chosen; do
  node=()
  flags=(-test.bench "^$name\$")
  if [ "$name" = BenchmarkRealNode ]; then
    if ! reason=$(hack/realnode/run.sh --check 2>&1); then
      echo "SKIPPED $name, because this machine cannot host a real node: $reason"
      continue
    fi
    IMG='' PLATFORMS='' hack/release/image.sh
    node=("$PWD/hack/realnode/run.sh" --image "$PWD/dist/optjob-controller.tar")
    flags+=(-realnode)
  fi
  (cd test/bench && IMG='' OVERLAY='' ${node[@]+"${node[@]}"} "${suite[@]}" "${flags[@]}") || status=1
done
exit "$status"
