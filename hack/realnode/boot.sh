#!/usr/bin/env bash
# The first process in the namespaces that run.sh makes. It starts Kubernetes, then runs the command.
#
# Usage: boot.sh STATE_DIRECTORY COMMAND...
set -euo pipefail

if [ $$ != 1 ]; then
  echo "boot.sh changes mounts and routes, so only run.sh may start it" >&2
  exit 1
fi

# A cgroup namespace is rooted where its first process stands, so that process has to move first.
if [ "$1" != --moved ]; then
  while read -r _ path; do echo $$ >"$path/cgroup.procs"; done <"$1/cgroups"
  exec unshare --cgroup "$0" --moved "$@"
fi

here=$(dirname "$0")
state=$2
shift 2
name=realnode
address=10.77.0.1
pods=10.77.0.0/24
services=10.78.0.0/24
pki=$state/pki
export KUBECONFIG=$state/super-admin.conf KUBECACHEDIR=$state/kubectl-cache CONTAINERD_NAMESPACE=k8s.io

daemon() {
  "$@" >"$state/log/$1.log" 2>&1 &
}

# await DAEMON CHECK... waits until the check passes, and shows the daemon's log if it never does.
await() {
  local log=$state/log/$1.log deadline=$((SECONDS + 180))
  shift
  until "$@" >/dev/null 2>&1; do
    if ((SECONDS > deadline)); then
      echo "realnode: gave up waiting for: $*" >&2
      tail -n 20 "$log" >&2
      exit 1
    fi
    sleep 0.3
  done
}

# The daemons write to some fixed paths. Each gets a private stand-in.
shield_machine() {
  local entry mount path
  mount --no-mtab -t tmpfs run /run
  mount --bind "$state/log" /var/log

  mkdir /run/machine-lib /run/tunables
  mount --rbind /var/lib /run/machine-lib
  mount -t tmpfs lib /var/lib
  for entry in /run/machine-lib/*; do
    [[ ${entry##*/} =~ ^(cni|kubelet|containerd)$ ]] || ln -s "$entry" /var/lib/
  done

  # The kubelet insists on its own values for these.
  for entry in /proc/sys/vm/{overcommit_memory,panic_on_oom} /proc/sys/kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}; do
    [ -e "$entry" ] || continue
    cat "$entry" >"/run/tunables/${entry##*/}"
    mount --bind "/run/tunables/${entry##*/}" "$entry"
  done

  mkdir /run/cgroup
  while read -r mount path; do
    mount --bind "$path" /run/cgroup
    umount --lazy "$mount"
    mount --move /run/cgroup "$mount"
  done <"$state/cgroups"
  # With cgroup v2, containers get controllers only if no process stands above them.
  if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
    mkdir /sys/fs/cgroup/daemons
    echo $$ >/sys/fs/cgroup/daemons/cgroup.procs
  fi
  # The kubelet's volumes have to reach the containers. The mounts are cut off from the machine's by now.
  mount --make-rshared /
}

make_network() {
  echo "$name" >/proc/sys/kernel/hostname
  echo 1 >/proc/sys/net/ipv4/ip_forward
  # A bridge without an address of its own takes a pod's, and changes it when that pod ends.
  # The default route leads nowhere, but without one no packet would reach the rules for Services.
  ip -batch - <<END
link set lo up
link add pods address 02:77:00:00:00:01 up type bridge
address add $address/${pods#*/} dev pods
route add default dev pods
END
}

# Copies the files of config/ into the state directory, with their @WORDS@ filled in.
write_config() {
  local file text version
  version=$(kubeadm version --output short)
  mkdir "$state/config"
  for file in "$here"/config/*; do
    text=$(<"$file")
    text=${text//@STATE@/"$state"} text=${text//@NAME@/$name} text=${text//@ADDRESS@/$address}
    text=${text//@PODS@/$pods} text=${text//@SERVICES@/$services} text=${text//@VERSION@/$version}
    echo "$text" >"$state/config/${file##*/}"
  done
}

start_control_plane() {
  daemon etcd --data-dir "$state/etcd"
  {
    kubeadm init phase certs all --config "$state/config/kubeadm.yaml"
    kubeadm init phase kubeconfig all --config "$state/config/kubeadm.yaml" --kubeconfig-dir "$state"
  } >"$state/log/kubeadm.log" 2>&1 || { cat "$state/log/kubeadm.log" >&2 && exit 1; }
  daemon kube-apiserver --etcd-servers http://127.0.0.1:2379 --advertise-address "$address" \
    --service-cluster-ip-range "$services" --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --client-ca-file "$pki/ca.crt" --tls-cert-file "$pki/apiserver.crt" --tls-private-key-file "$pki/apiserver.key" \
    --kubelet-client-certificate "$pki/apiserver-kubelet-client.crt" --kubelet-client-key "$pki/apiserver-kubelet-client.key" \
    --kubelet-preferred-address-types InternalIP --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file "$pki/sa.pub" --service-account-signing-key-file "$pki/sa.key"
  await kube-apiserver kubectl get --raw /readyz
  daemon kube-controller-manager --kubeconfig "$state/controller-manager.conf" --leader-elect=false --secure-port 0 \
    --use-service-account-credentials --service-account-private-key-file "$pki/sa.key" --root-ca-file "$pki/ca.crt" \
    --flex-volume-plugin-dir "$state/volume-plugins"
  daemon kube-scheduler --kubeconfig "$state/scheduler.conf" --leader-elect=false --secure-port 0
}

# Makes busybox:realnode, which is also every pod's sandbox.
pack_busybox() {
  local dir=$state/busybox applet
  mkdir -p "$dir/bin"
  cp "$(command -v busybox)" "$dir/bin"
  for applet in $(busybox --list); do [ -e "$dir/bin/$applet" ] || ln -s busybox "$dir/bin/$applet"; done
  "$here/pack.sh" "$dir" busybox:realnode "$state/images/busybox.tar"
}

import_images() {
  local image
  await containerd ctr version
  for image in "$state"/images/*; do ctr images import "$image" >/dev/null; done
}

# Keeps a hosts file for each Service that has an address. dnsmasq notices new files by itself.
publish_services() {
  local host ip
  kubectl get services --all-namespaces --watch \
    --output 'jsonpath={.metadata.name}.{.metadata.namespace} {.spec.clusterIP}{"\n"}' |
    while read -r host ip; do
      if [[ $ip == [0-9]* ]]; then echo "$ip $host.svc.cluster.local" >"$state/hosts/$host"; fi
    done
}

start_node() {
  daemon kubelet --config "$state/config/kubelet.yaml" --kubeconfig "$state/kubelet.conf" --node-ip "$address" \
    --root-dir "$state/kubelet" --cert-dir "$state/kubelet-pki"
  # The zeros keep it from the machine's connection tracking. With masquerading, the bridge needs no netfilter module.
  daemon kube-proxy --kubeconfig "$KUBECONFIG" --proxy-mode iptables --masquerade-all --oom-score-adj 0 \
    --conntrack-max-per-core 0 --conntrack-tcp-timeout-close-wait 0 --conntrack-tcp-timeout-established 0
  mkdir "$state/hosts"
  daemon dnsmasq --no-daemon --conf-file=/dev/null --no-hosts --no-resolv --local=/#/ \
    --bind-interfaces --listen-address "$address" --hostsdir "$state/hosts"
  daemon publish_services
  await kubelet kubectl wait "node/$name" --for condition=Ready --timeout 1s
  await kube-controller-manager kubectl get serviceaccount/default configmap/kube-root-ca.crt
}

shield_machine
make_network
write_config
daemon containerd --config "$state/config/containerd.toml"
pack_busybox
import_images &
importing=$!
start_control_plane
wait "$importing"
start_node
"$@"
