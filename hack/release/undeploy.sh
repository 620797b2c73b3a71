#!/usr/bin/env bash
# Removes optjob from the cluster of the current kubeconfig. It deletes OptimizationJobs only with DELETE_JOBS=true.
set -euo pipefail
kubectl=${KUBECTL:-kubectl}
crd=optimizationjobs.trainer.kubeflow.org
remove() { "$kubectl" delete --ignore-not-found --timeout "${TIMEOUT:-5m}" "$@"; }

rest=$("$(dirname "$0")/render.sh" "{kind: CustomResourceDefinition, name: $crd}" '{kind: Namespace}')

# Trainer's CRD has the same name and no history. It and its jobs are not ours to delete.
ours=$("$kubectl" get crd "$crd" --ignore-not-found \
  --output 'jsonpath={.spec.versions[*].schema.openAPIV3Schema.properties.status.properties.trials.type}')
if [ -n "$ours" ]; then
  jobs=$("$kubectl" get "$crd" --all-namespaces --output 'jsonpath={range .items[*]}  {.metadata.namespace}/{.metadata.name}{"\n"}{end}')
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
  "$kubectl" annotate crd "$crd" --overwrite trainer.kubeflow.org/allow-history-loss=true
  remove crd "$crd"
fi

remove --filename - <<<"$rest"
# A namespace of any other name came from an overlay, and may hold more than optjob.
remove namespace --field-selector metadata.name=optjob-system --selector app.kubernetes.io/name=optjob
