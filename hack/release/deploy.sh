#!/usr/bin/env bash
# Installs or upgrades optjob on the cluster of the current kubeconfig, and waits for the controller.
set -euo pipefail
kubectl=${KUBECTL:-kubectl}

manifests=$("$(dirname "$0")/render.sh")
applied=$("$kubectl" apply --server-side --filename - --output \
  'jsonpath={range .items[?(@.kind=="Deployment")]}{.metadata.name} {.metadata.namespace}{"\n"}{end}' <<<"$manifests")
# Applying deletes nothing. These policies are no longer part of optjob.
"$kubectl" delete validatingadmissionpolicybinding,validatingadmissionpolicy optjob-constraints optjob-metric-patterns --ignore-not-found
namespace=$(awk '$1 == "optjob-controller" {print $2}' <<<"$applied")
"$kubectl" rollout status deployment/optjob-controller --namespace "$namespace" --timeout "${TIMEOUT:-5m}"
