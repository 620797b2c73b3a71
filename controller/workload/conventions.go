package workload

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// The labels that Kubeflow's training and MPI operators put on pods.
const (
	kubeflowJobName      = "training.kubeflow.org/job-name"
	kubeflowJobRole      = "training.kubeflow.org/job-role"
	kubeflowReplicaIndex = "training.kubeflow.org/replica-index"
)

// convention is how a kind's operator marks the end of a child and labels its pods.
type convention struct {
	success, failure *api.WorkloadOutcome
	// nameLabel holds the child's name on its pods.
	nameLabel string
	// reporter and prefer pick the pod that reports.
	reporter, prefer labels.Set
	// template is a name on the path to that pod's template, whose first container reports.
	template string
	// container reports if no template is so named.
	container string
}

func (k declared) convention() convention {
	gvk := k.GroupVersionKind()
	master := labels.Set{kubeflowJobRole: "master"}
	c := convention{
		success: &api.WorkloadOutcome{Condition: "Succeeded"}, failure: &api.WorkloadOutcome{Condition: "Failed"},
		nameLabel: kubeflowJobName, reporter: master,
	}
	switch gvk.GroupKind() {
	case schema.GroupKind{Group: "kubeflow.org", Kind: "PyTorchJob"}:
		// Without a Master, only later versions of the operator give that role to the first worker.
		c.reporter, c.prefer, c.container = labels.Set{kubeflowReplicaIndex: "0"}, master, "pytorch"
	case schema.GroupKind{Group: "kubeflow.org", Kind: "TFJob"}:
		c.container = "tensorflow"
	case schema.GroupKind{Group: "kubeflow.org", Kind: "XGBoostJob"}:
		c.container = "xgboost"
	case schema.GroupKind{Group: "kubeflow.org", Kind: "MPIJob"}:
		c.template = "Launcher"
		if gvk.Version != "v1" {
			c.reporter = labels.Set{kubeflowJobRole: "launcher"}
		}
	case schema.GroupKind{Group: jobset.GroupVersion.Group, Kind: "JobSet"}:
		c.success = &api.WorkloadOutcome{Condition: string(jobset.JobSetCompleted)}
		c.nameLabel, c.reporter = jobset.JobSetNameKey, firstOfJobSet(k.spec)
	case schema.GroupKind{Group: "ray.io", Kind: "RayJob"}:
		// The submitter is a Job with the RayJob's name, and relays the driver's log. No other pod has that label.
		c = convention{}
		if k.template.Reporter == nil {
			c = convention{nameLabel: batchv1.JobNameLabel, template: "submitterPodTemplate", container: "ray-job-submitter"}
		}
	default:
		return convention{}
	}
	return c
}

// firstOfJobSet picks the first pod of the first Job of the first replicated job.
func firstOfJobSet(spec map[string]any) labels.Set {
	var first map[string]any
	if jobs, _ := spec["replicatedJobs"].([]any); len(jobs) > 0 {
		first, _ = jobs[0].(map[string]any)
	}
	set := labels.Set{jobset.ReplicatedJobNameKey: stringAt(first, "name"), jobset.JobIndexKey: "0"}
	// JobSet makes its Jobs indexed unless told otherwise.
	if stringAt(first, "template", "spec", "completionMode") != string(batchv1.NonIndexedCompletion) {
		set[batchv1.JobCompletionIndexAnnotation] = "0"
	}
	return set
}

// stringAt returns nothing for a field that is missing or no string.
func stringAt(object map[string]any, path ...string) string {
	text, _, _ := unstructured.NestedString(object, path...)
	return text
}
