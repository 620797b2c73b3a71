package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/internal/admit/manifest"
)

// SavedJob is a job of a file, both decoded and as it was written.
type SavedJob struct {
	Job    *api.OptimizationJob
	Object *unstructured.Unstructured
}

// Saved returns the decoded jobs of ReadSaved.
func Saved(stdin io.Reader, path string) (jobs []*api.OptimizationJob, err error) {
	saved, err := ReadSaved(stdin, path)
	for _, each := range saved {
		jobs = append(jobs, each.Job)
	}
	return jobs, err
}

// ReadSaved returns the jobs in a file, a directory, or "-" for stdin. It skips other kinds, and fails if there is no job.
func ReadSaved(stdin io.Reader, path string) ([]SavedJob, error) {
	documents, unreadable := manifest.Read(stdin, path)
	if len(unreadable) > 0 {
		return nil, unreadable[0]
	}
	var jobs []SavedJob
	for _, document := range documents {
		object := document.Object()
		if !IsJob(object) {
			continue
		}
		if len(document.Warnings) > 0 {
			return nil, document.Warnings[0]
		}
		job, err := Decode(object)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", document.Position, err)
		}
		jobs = append(jobs, SavedJob{job, object})
	}
	if len(jobs) == 0 {
		if path == "-" {
			path = "standard input"
		}
		return nil, fmt.Errorf("%s holds no OptimizationJob; save one with kubectl get optjob NAME -o yaml", path)
	}
	return jobs, nil
}

// IsJob reports whether an object, which may be nil, is an OptimizationJob.
func IsJob(object *unstructured.Unstructured) bool {
	return object != nil && object.GroupVersionKind() == api.GroupVersion.WithKind(api.OptimizationJobKind)
}

// Decode ignores unknown fields, which a later version may have saved.
func Decode(object *unstructured.Unstructured) (*api.OptimizationJob, error) {
	data, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	job := &api.OptimizationJob{}
	if err := kubejson.Unmarshal(data, job); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("%s must be of type %s, not %s", mistyped.Field, mistyped.Type.Kind(), mistyped.Value)
		}
		return nil, err
	}
	if len(job.Spec.Objectives) == 0 {
		return nil, errors.New("the job has no spec.objectives")
	}
	return job, checkNames(job)
}

// checkNames refuses a record whose value would be left out in silence, as after an edit of the file.
func checkNames(job *api.OptimizationJob) error {
	metrics, parameters := job.Spec.MetricNames(), job.Spec.ParameterNames()
	for _, trial := range job.Status.Trials {
		for _, metric := range trial.Metrics {
			if !slices.Contains(metrics, metric.Name) {
				return fmt.Errorf("trial %s has the metric %q, which the job's spec does not name", trial.TrainJobName, metric.Name)
			}
		}
		for _, parameter := range trial.Parameters {
			if !slices.Contains(parameters, parameter.Name) {
				return fmt.Errorf("trial %s has the parameter %q, which the job's spec does not name", trial.TrainJobName, parameter.Name)
			}
		}
	}
	return nil
}

// Pick returns the one job of that name and namespace. Either may be empty, to mean any.
func Pick(jobs []*api.OptimizationJob, namespace, name string) (*api.OptimizationJob, error) {
	matches := slices.DeleteFunc(slices.Clone(jobs), func(job *api.OptimizationJob) bool {
		return name != "" && job.Name != name || namespace != "" && job.Namespace != "" && job.Namespace != namespace
	})
	if len(matches) == 1 {
		return matches[0], nil
	}
	var names []string
	for _, job := range jobs {
		names = append(names, strings.TrimPrefix(job.Namespace+"/"+job.Name, "/"))
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("the input has no such job, only %s", strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("the input holds %s; choose one by its name, and with -n by its namespace", strings.Join(names, ", "))
}
