#!/usr/bin/env bash
# Runs a command beside a real single-node Kubernetes that ends with it. See hack/realnode/README.md.
#
# Usage: hack/realnode/run.sh [--image TARBALL]... COMMAND...
#        hack/realnode/run.sh --check
#
# This half stays outside the node's namespaces: it gets what the node needs, and cleans up after it.
set -euo pipefail
unset CDPATH

here=$(cd "$(dirname "$0")" && pwd)
minor=1.34
cache=${here%/*/*}/bin/kubernetes
programs=$cache/node-$minor

die() {
  echo "realnode: $*" >&2
  exit 1
}

check_machine() {
  [ "$(uname -s)" = Linux ] || die "a real node needs Linux"
  [ "$(id -u)" = 0 ] || die "a real node needs root, to make namespaces and run containers"
  local pair missing=()
  for pair in containerd=containerd runc=runc /usr/lib/cni/bridge=containernetworking-plugins iptables=iptables \
    ip=iproute2 busybox=busybox-static dnsmasq=dnsmasq-base unshare=util-linux pgrep=procps; do
    command -v "${pair%=*}" >/dev/null || missing+=("${pair#*=}")
  done
  # It runs alone in an image, with no C library.
  if ldd "$(command -v busybox)" >/dev/null 2>&1; then missing+=(busybox-static); fi
  [ ${#missing[@]} = 0 ] || die "programs are missing; on Debian, run: apt-get install ${missing[*]}"
  [[ -x $programs/kubelet ]] || command -v micromamba >/dev/null || die "micromamba is missing; it gets the kubelet from conda-forge"
  unshare --net --mount --pid --cgroup --fork true || die "this machine does not let root make namespaces"
}

# The link appears only after a whole download, so an interrupted one is never taken for a finished one.
get_kubernetes() {
  local download
  [ ! -x "$programs/kubelet" ] || return 0
  echo "Getting a Kubernetes $minor node from conda-forge" >&2
  mkdir -p "$cache"
  download=$(mktemp -d "$cache/conda-node-$minor.XXXXXX")
  if ! micromamba create --yes --quiet --prefix "$download/env" --override-channels --channel conda-forge \
    "kubernetes-server=$minor" "kubernetes-node=$minor" "kubernetes-client=$minor" etcd >&2; then
    rm -rf "$download"
    die "cannot get Kubernetes $minor from conda-forge"
  fi
  ln -sfn "$(basename "$download")/env/bin" "$programs"
}

# Gives the node one cgroup in each hierarchy, and lists them in $state/cgroups as "MOUNT DIRECTORY".
# They stand below the caller's, whose limits then hold. Where cgroup v2 is alone they stand below the root,
# since it gives no controller to the children of a cgroup that holds processes.
make_cgroups() {
  local mount type options controllers path own
  while read -r _ mount type options _; do
    [[ $type == cgroup* && $mount == /sys/fs/cgroup* ]] || continue
    own=$mount
    while IFS=: read -r _ controllers path; do
      if [[ $type == cgroup && ,$options, == *,$controllers,* && -d $mount$path ]]; then own=$mount${path%/}; fi
    done </proc/self/cgroup
    path=$own/${state##*/}
    mkdir "$path"
    echo "$mount $path" >>"$state/cgroups"
    if [[ $type == cgroup && -e $path/cpuset.cpus ]]; then
      cat "$own/cpuset.cpus" >"$path/cpuset.cpus"
      cat "$own/cpuset.mems" >"$path/cpuset.mems"
    fi
  done </proc/self/mounts
}

clean_up() {
  local path
  trap '' INT TERM HUP
  if [ -n "$node" ]; then
    # When the first process of a PID namespace dies, the kernel kills the others and waits for them.
    kill -KILL "$(pgrep --parent "$node" || echo "$node")" 2>/dev/null || true
    wait "$node" 2>/dev/null || true
  fi
  if [ -n "${REALNODE_LOGS:-}" ]; then
    mkdir -p "$REALNODE_LOGS" && cp -R "$state/log/." "$REALNODE_LOGS" || true
  fi
  while read -r _ path; do
    find "$path" -depth -type d -delete || echo "realnode: cannot remove the cgroup $path" >&2
  done <"$state/cgroups"
  rm -rf "$state"
}

images=()
while [[ ${1:-} == --image && $# -gt 1 ]]; do
  [ -f "$2" ] || die "--image: no such file: $2"
  images+=("$2")
  shift 2
done
[[ $# -gt 0 && ($1 != -* || $* == --check) ]] || die "usage: run.sh [--image TARBALL]... COMMAND..., or run.sh --check"
PATH=$PATH:/usr/sbin:/sbin
check_machine
[ "$1" != --check ] || exit 0
get_kubernetes
PATH=$programs:$PATH

node=
state=$(mktemp -d --tmpdir optjob-realnode.XXXXXX)
mkdir "$state/log" "$state/images"
touch "$state/cgroups"
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
for i in "${!images[@]}"; do ln -s "$(realpath "${images[i]}")" "$state/images/$i.tar"; done
make_cgroups

# In the background, because bash runs no trap while it waits for a command in the foreground.
unshare --net --mount --uts --ipc --pid --mount-proc --fork --kill-child "$here/boot.sh" "$state" "$@" <&0 &
node=$!
status=0
wait "$node" || status=$?
node=
exit "$status"
