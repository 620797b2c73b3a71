#!/usr/bin/env bash
# Removes optjob from the cluster of the current kubeconfig. It deletes OptimizationJobs and OptimizationPolicies only with DELETE_JOBS=true.
set -euo pipefail
kubectl=${KUBECTL:-kubectl}
crd=optimizationjobs.trainer.kubeflow.org
limits=optimizationpolicies.trainer.kubeflow.org
remove() { "$kubectl" delete --ignore-not-found --timeout "${TIMEOUT:-5m}" "$@"; }

remove_crd() {
  "$kubectl" annotate crd "$1" --overwrite trainer.kubeflow.org/allow-history-loss=true
  remove crd "$1"
}
list() { "$kubectl" get "$1" --all-namespaces --output 'jsonpath={range .items[*]}  {.metadata.namespace}/{.metadata.name}{"\n"}{end}'; }

rest=$("$(dirname "$0")/render.sh" "{kind: CustomResourceDefinition, name: $crd|$limits}" '{kind: Namespace}')

# Trainer's CRD has the same name and no history. It and its jobs are not ours to delete.
ours=$("$kubectl" get crd "$crd" --ignore-not-found \
  --output 'jsonpath={.spec.versions[*].schema.openAPIV3Schema.properties.status.properties.trials.type}')
if [ -n "$ours" ]; then
  jobs=$(list "$crd")
  if [ -n "$jobs" ]; then
    if [ "${DELETE_JOBS:-}" != true ]; then
      cat >&2 <<END
Nothing was removed, because these OptimizationJobs would go too, with their trials and results:
$jobs
Save them:  kubectl get $crd --all-namespaces --output yaml > optimizationjobs.yaml
Then run this again with DELETE_JOBS=true.
END
      exit 1
    fi
    # The garbage collector cannot look up an owner whose kind is gone, so the trials must go before the CRD.
    remove "$crd" --all --all-namespaces --cascade=foreground
  fi
  remove_crd "$crd"
fi

remove --filename - <<<"$rest"

installed=$("$kubectl" get crd "$limits" --ignore-not-found --output name)
if [ -n "$installed" ]; then
  policies=$(list "$limits")
  if [ -z "$policies" ] || [ "${DELETE_JOBS:-}" = true ]; then
    remove_crd "$limits"
  else
    printf 'These OptimizationPolicies and their CRD were kept; DELETE_JOBS=true removes them:\n%s\n' "$policies" >&2
  fi
fi
# A namespace of any other name came from an overlay, and may hold more than optjob.
remove namespace --field-selector metadata.name=optjob-system --selector app.kubernetes.io/name=optjob
