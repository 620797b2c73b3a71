package tracker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// Events and Kueue's Workloads say why a child waits. They are read only for a child that has waited, and one answer serves a whole job.
const (
	answerLifetime = 2*troubleInterval - time.Second
	answerPatience = 5 * time.Second
	maxWarnings    = 2000
)

var workloadKind = schema.GroupKind{Group: "kueue.x-k8s.io", Kind: "Workload"}

// remember returns a recent answer to a question, or else asks. A failure only makes a message less precise.
func remember[T any](ctx context.Context, t *Tracker, question string, ask func(context.Context) (T, error)) T {
	if answer, ok := t.answers.Get(question); ok {
		return answer.(T)
	}
	ctx, cancel := context.WithTimeout(ctx, answerPatience)
	defer cancel()
	answer, err := ask(ctx)
	if err != nil && !meta.IsNoMatchError(err) {
		log.FromContext(ctx).Error(err, "Cannot find out why a trial waits")
	}
	t.answers.Set(question, answer, answerLifetime)
	return answer
}

// warningsAbout returns the Warning Events about a child and what is named after it, the latest last.
func (t *Tracker) warningsAbout(ctx context.Context, child client.Object) []corev1.Event {
	all := remember(ctx, t, "events/"+child.GetNamespace(), func(ctx context.Context) ([]corev1.Event, error) {
		var events corev1.EventList
		err := t.client.List(ctx, &events, client.InNamespace(child.GetNamespace()), client.MatchingFields{"type": corev1.EventTypeWarning}, client.Limit(maxWarnings))
		for i := range events.Items {
			events.Items[i].ManagedFields = nil
		}
		slices.SortFunc(events.Items, func(a, b corev1.Event) int { return eventTime(a).Compare(eventTime(b)) })
		return events.Items, err
	})
	var own []corev1.Event
	for _, event := range all {
		if strings.HasPrefix(event.InvolvedObject.Name+"-", child.GetName()+"-") && !eventTime(event).Before(child.GetCreationTimestamp().Time) {
			own = append(own, event)
		}
	}
	return own
}

// queueTrouble quotes what Kueue says of the job's first child that waits, as a rule the same as of the others.
func (t *Tracker) queueTrouble(ctx context.Context, job *api.OptimizationJob, w wait) observed.Trouble {
	child := w.child
	if time.Since(child.GetCreationTimestamp().Time) < observed.Grace && !w.hasRun {
		return observed.Trouble{}
	}
	return remember(ctx, t, "queue/"+string(job.UID), func(ctx context.Context) (observed.Trouble, error) {
		trouble := observed.Trouble{Reason: api.ReasonQueued, Cause: "is suspended", Advice: "it is suspended, and no queue has taken it up; see whether Kueue runs and the template names a queue"}
		mapping, err := t.client.RESTMapper().RESTMapping(workloadKind)
		if err != nil {
			return trouble, err
		}
		workloads := &unstructured.UnstructuredList{}
		workloads.SetGroupVersionKind(mapping.GroupVersionKind)
		err = t.client.List(ctx, workloads, client.InNamespace(job.Namespace), client.MatchingLabels{"kueue.x-k8s.io/job-uid": string(child.GetUID())})
		for _, item := range workloads.Items {
			var workload struct {
				Spec struct {
					QueueName string `json:"queueName"`
					Active    *bool  `json:"active"`
				} `json:"spec"`
				Status struct {
					Conditions []metav1.Condition `json:"conditions"`
				} `json:"status"`
			}
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, &workload)
			var says metav1.Condition
			if reserved := meta.FindStatusCondition(workload.Status.Conditions, "QuotaReserved"); reserved != nil {
				says = *reserved
			}
			trouble.Cause = "waits in the queue"
			if active := workload.Spec.Active; active != nil && !*active {
				trouble.Cause, says.Message = "can never run as it is in the queue", "its Workload is deactivated; set spec.active of "+item.GetName()
			} else if says.Reason == "Inadmissible" || says.Reason == "Misconfigured" || fitsNoFlavor(says.Message) {
				trouble.Cause = "can never run as it is in the queue"
			}
			trouble.Advice = strings.TrimSuffix(fmt.Sprintf("it %s %s: %s", trouble.Cause, workload.Spec.QueueName, says.Message), ": ")
		}
		return trouble, err
	})
}

// fitsNoFlavor reports whether some pod set is too large for every flavor. Kueue says so only in its message, which gives the
// reasons for each pod set and flavor. This chooses the words of the advice, and nothing else.
func fitsNoFlavor(message string) bool {
	return slices.ContainsFunc(strings.Split(message, "couldn't assign flavors to pod set"), func(podSet string) bool {
		return strings.Contains(podSet, "> maximum capacity") && !strings.Contains(podSet, "insufficient unused quota")
	})
}
