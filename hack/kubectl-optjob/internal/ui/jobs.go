package ui

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

const (
	// A cluster that does not answer within these times counts as lost. A list may hold many histories.
	getTimeout, listTimeout = 15 * time.Second, time.Minute
	// maxGets is how many changed jobs are read one by one, rather than in a list of all.
	maxGets = 8
)

// jobs reads jobs on demand, so that nothing is asked of the cluster while nobody looks. A history can be a megabyte,
// so it asks for the metadata first, and reads a job only if that has changed. Any error is left for that read to explain.
type jobs struct {
	cluster  *source.Cluster
	metadata metadata.Getter

	mutex sync.Mutex
	known map[types.UID]*api.OptimizationJob
}

func newJobs(cluster *source.Cluster) (*jobs, error) {
	client, err := metadata.NewForConfig(cluster.Config)
	if err != nil {
		return nil, err
	}
	resource := client.Resource(api.GroupVersion.WithResource("optimizationjobs"))
	return &jobs{cluster: cluster, metadata: resource, known: map[types.UID]*api.OptimizationJob{}}, nil
}

// unchanged returns the known job if it is of this version, or else nil.
func (j *jobs) unchanged(current *metav1.PartialObjectMetadata) *api.OptimizationJob {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if job := j.known[current.UID]; job != nil && job.ResourceVersion == current.ResourceVersion {
		return job
	}
	return nil
}

func (j *jobs) get(ctx context.Context, namespace, name string) (*api.OptimizationJob, error) {
	if only := j.cluster.Namespace; only != "" && namespace != only {
		return nil, badRequest{fmt.Errorf("only namespace %s is shown; run the command again with -n or -A", only), http.StatusNotFound}
	} else if namespace == "" || name == "" {
		return nil, badRequest{errors.New("a search is named as NAMESPACE/NAME"), http.StatusBadRequest}
	}
	ctx, cancel := context.WithTimeout(ctx, getTimeout)
	defer cancel()
	if current, err := j.metadata.Namespace(namespace).Get(ctx, name, metav1.GetOptions{}); err == nil {
		if job := j.unchanged(current); job != nil {
			return job, nil
		}
	}
	job, err := j.cluster.In(namespace).Get(ctx, name)
	if err != nil {
		return nil, j.explainSilence(ctx, err)
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.known[job.UID] = job
	return job, nil
}

func (j *jobs) list(ctx context.Context) ([]*api.OptimizationJob, error) {
	short, cancel := context.WithTimeout(ctx, getTimeout)
	defer cancel()
	current, err := j.metadata.Namespace(j.cluster.Namespace).List(short, metav1.ListOptions{})
	if short.Err() != nil {
		return nil, j.explainSilence(short, err)
	}
	ctx, cancel = context.WithTimeout(ctx, listTimeout)
	defer cancel()
	var all []*api.OptimizationJob
	if err == nil {
		all, err = j.catchUp(ctx, current)
	}
	if err != nil {
		items, err := j.cluster.List(ctx)
		if err != nil {
			return nil, j.explainSilence(ctx, err)
		}
		for _, item := range items {
			all = append(all, &item)
		}
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	clear(j.known)
	for _, job := range all {
		j.known[job.UID] = job
	}
	return all, nil
}

// catchUp returns the jobs of a list of metadata, unless so many have changed that they are better listed.
func (j *jobs) catchUp(ctx context.Context, current *metav1.PartialObjectMetadataList) ([]*api.OptimizationJob, error) {
	var all []*api.OptimizationJob
	var changed []metav1.PartialObjectMetadata
	for _, item := range current.Items {
		if job := j.unchanged(&item); job != nil {
			all = append(all, job)
		} else if changed = append(changed, item); len(changed) > maxGets {
			return nil, errors.New("many jobs have changed")
		}
	}
	for _, item := range changed {
		job, err := j.cluster.In(item.Namespace).Get(ctx, item.Name)
		if err != nil {
			return nil, err
		}
		all = append(all, job)
	}
	return all, nil
}

func (j *jobs) explainSilence(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("cannot reach the cluster at %s: it does not answer", j.cluster.Config.Host)
	}
	return err
}
