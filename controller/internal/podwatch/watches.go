// Package podwatch follows the pods of unfinished trials, and says when they ran, what holds them up and why they failed.
// It watches rather than polls because an operator may delete a failed pod within a second.
package podwatch

import (
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// syncPatience is how long after the start of a watch a pass waits for its first listing.
const syncPatience = 2 * time.Second

// Source is where pods and their logs come from.
type Source interface {
	// Watch passes each change of a namespace's pods with a label to changed, until ctx ends. Of a pod that is gone, it passes the last state.
	Watch(ctx context.Context, namespace, label string, changed func(pod *corev1.Pod, gone bool)) (synced func() bool)
	// LastWords returns the line of a container's log that best tells why it failed.
	LastWords(ctx context.Context, pod *corev1.Pod, container string, previous bool) string
}

// Watches has one watch for each namespace and label that a job needs at present.
type Watches struct {
	Source Source
	// Wake asks for a pass over a job.
	Wake func(job types.NamespacedName)

	mutex   sync.Mutex
	watches map[watchKey]*watch
}

type watchKey struct{ namespace, label string }

type watch struct {
	stop   context.CancelFunc
	began  time.Time
	synced func() bool
	// pods holds the pods by the name of their trial, and trials the unfinished ones by job and name.
	pods   map[string][]*corev1.Pod
	trials map[string]map[string]*trial
}

// Child identifies the object that runs a trial. The zero value stands for one that is gone, or not there yet.
type Child struct {
	UID     types.UID
	Created time.Time
	// Idle says that any earlier run has been accounted for, and that no other has begun.
	Idle bool
}

// Look returns what is known of the given trials, and forgets the job's others. It returns nil if their pods cannot be seen.
func (w *Watches) Look(ctx context.Context, job types.NamespacedName, label string, children map[string]Child, now time.Time) map[string]Pods {
	w.mutex.Lock()
	key := watchKey{job.Namespace, label}
	found := w.watches[key]
	if found == nil {
		life, stop := context.WithCancel(context.WithoutCancel(ctx))
		found = &watch{stop: stop, began: time.Now(), pods: map[string][]*corev1.Pod{}, trials: map[string]map[string]*trial{}}
		found.synced = w.Source.Watch(life, job.Namespace, label, func(pod *corev1.Pod, gone bool) { w.changed(life, found, pod, gone) })
		if w.watches == nil {
			w.watches = map[watchKey]*watch{}
		}
		w.watches[key] = found
	}
	trials := map[string]*trial{}
	for name, child := range children {
		if trials[name] = found.trials[job.Name][name]; trials[name] == nil || child.Idle || child.UID != "" && child.UID != trials[name].UID {
			trials[name] = &trial{Child: child, Pods: Pods{Since: now}, job: job}
		}
	}
	found.trials[job.Name] = trials
	w.mutex.Unlock()

	patience, cancel := context.WithDeadline(ctx, found.began.Add(syncPatience))
	defer cancel()
	if wait.PollUntilContextCancel(patience, 5*time.Millisecond, true, func(context.Context) (bool, error) { return len(children) == 0 || found.synced(), nil }) != nil {
		return nil
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	views := map[string]Pods{}
	for name, t := range trials {
		pods := t.own(found.pods[name])
		w.note(ctx, t, pods)
		view := t.Pods
		view.All = pods
		views[name] = view
	}
	return views
}

// Forget ends the watches that only this job needed.
func (w *Watches) Forget(job types.NamespacedName) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for key, each := range w.watches {
		if key.namespace != job.Namespace {
			continue
		}
		if delete(each.trials, job.Name); len(each.trials) == 0 {
			each.stop()
			delete(w.watches, key)
		}
	}
}

func (w *Watches) changed(ctx context.Context, in *watch, pod *corev1.Pod, gone bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	name, before := trialOf(pod), signs{}
	others := slices.DeleteFunc(slices.Clone(in.pods[name]), func(other *corev1.Pod) bool {
		if other.Name == pod.Name {
			before = signsOf(other)
		}
		return other.Name == pod.Name
	})
	with := append(others, pod)
	if in.pods[name] = with; gone {
		if in.pods[name] = others; len(others) == 0 {
			delete(in.pods, name)
		}
	}
	for _, trials := range in.trials {
		if t := trials[name]; t != nil && (w.note(ctx, t, t.own(with)) || signsOf(pod) != before) {
			w.Wake(t.job)
		}
	}
}

// trialOf goes by the variable that the controller has set or, for a TrainJob's other pods, by their JobSet.
func trialOf(pod *corev1.Pod) string {
	for _, container := range pod.Spec.Containers {
		if i := slices.IndexFunc(container.Env, isTrialName); i >= 0 {
			return container.Env[i].Value
		}
	}
	return pod.Labels[jobset.JobSetNameKey]
}

func isTrialName(variable corev1.EnvVar) bool { return variable.Name == api.EnvTrialName }

// Cluster is the Source of a running controller.
type Cluster struct{ Core corev1client.CoreV1Interface }

// Watch leaves out the pods that have succeeded, which may be thousands.
func (c Cluster) Watch(ctx context.Context, namespace, label string, changed func(*corev1.Pod, bool)) func() bool {
	informer := cache.NewSharedInformer(cache.NewFilteredListWatchFromClient(c.Core.RESTClient(), "pods", namespace, func(options *metav1.ListOptions) {
		options.LabelSelector, options.FieldSelector = label, "status.phase!=Succeeded"
	}), &corev1.Pod{}, 0)
	// Neither call fails before the informer runs.
	_ = informer.SetTransform(trim)
	handler, _ := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(pod any) { changed(pod.(*corev1.Pod), false) },
		UpdateFunc: func(_, pod any) { changed(pod.(*corev1.Pod), false) },
		DeleteFunc: func(pod any) {
			if tombstone, ok := pod.(cache.DeletedFinalStateUnknown); ok {
				pod = tombstone.Obj
			}
			changed(pod.(*corev1.Pod), true)
		},
	})
	go informer.RunWithContext(ctx)
	return handler.HasSynced
}

// trim drops the template, inline script and all.
func trim(object any) (any, error) {
	pod, ok := object.(*corev1.Pod)
	if !ok {
		return object, nil
	}
	containers := make([]corev1.Container, len(pod.Spec.Containers))
	for i, container := range pod.Spec.Containers {
		containers[i].Name = container.Name
		if at := slices.IndexFunc(container.Env, isTrialName); at >= 0 {
			containers[i].Env = []corev1.EnvVar{container.Env[at]}
		}
	}
	pod.Spec = corev1.PodSpec{NodeName: pod.Spec.NodeName, RestartPolicy: pod.Spec.RestartPolicy, Containers: containers}
	pod.Labels, pod.Annotations, pod.ManagedFields = map[string]string{jobset.JobSetNameKey: pod.Labels[jobset.JobSetNameKey]}, nil, nil
	return pod, nil
}
