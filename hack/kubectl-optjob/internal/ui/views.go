package ui

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

type server struct {
	site pages.Site
	jobs *jobs
	logs *logs
	// reports holds pages by the version of their job, as a long history takes a while to draw.
	reports *cache.LRUExpireCache
	// reconnect replaces this server for later requests, if the kubeconfig has changed.
	reconnect func()
}

func newServer(cluster *source.Cluster, reconnect func()) (*server, error) {
	jobs, err := newJobs(cluster)
	return &server{
		site: pages.Site{Host: cluster.Config.Host, Namespace: cluster.Namespace},
		jobs: jobs, logs: newLogs(cluster), reports: cache.NewLRUExpireCache(8), reconnect: reconnect,
	}, err
}

func (s *server) routes() *http.ServeMux {
	const search = "/searches/{namespace}/{name}"
	mux := http.NewServeMux()
	for pattern, view := range map[string]view{
		"/{$}":                         s.searches,
		"/compare":                     s.compareSearches,
		search:                         s.ofJob(s.search),
		search + "/compare":            s.ofJob(s.compareTrials),
		search + "/curves":             s.ofJob(s.curves),
		search + "/trials/{trial}":     s.ofJob(s.trial),
		search + "/trials/{trial}/log": s.ofJob(s.log),
		"/": func(io.Writer, *http.Request) error {
			return badRequest{errors.New("there is no such page"), http.StatusNotFound}
		},
	} {
		mux.Handle(pattern, s.serve(view))
	}
	return mux
}

func (s *server) searches(w io.Writer, r *http.Request) error {
	jobs, err := s.jobs.list(r.Context())
	if err != nil {
		return err
	}
	return s.site.Searches(w, jobs)
}

func (s *server) compareSearches(w io.Writer, r *http.Request) error {
	jobs, err := chosen(r, "searches", func(id string) (*api.OptimizationJob, error) {
		namespace, name, _ := strings.Cut(id, "/")
		return s.jobs.get(r.Context(), namespace, name)
	})
	if err != nil {
		return err
	}
	return s.site.CompareSearches(w, jobs)
}

// ofJob gives a view the job that the address names.
func (s *server) ofJob(write func(io.Writer, *http.Request, *api.OptimizationJob) error) view {
	return func(w io.Writer, r *http.Request) error {
		job, err := s.jobs.get(r.Context(), r.PathValue("namespace"), r.PathValue("name"))
		if err != nil {
			return err
		}
		return write(w, r, job)
	}
}

func (s *server) search(w io.Writer, _ *http.Request, job *api.OptimizationJob) error {
	version := string(job.UID) + job.ResourceVersion
	report, found := s.reports.Get(version)
	if !found {
		var page bytes.Buffer
		if err := s.site.Search(&page, job, time.Now()); err != nil {
			return err
		}
		report = page.Bytes()
		s.reports.Add(version, report, shelfLife(job))
	}
	_, err := w.Write(report.([]byte))
	return err
}

// shelfLife is how long a job's page may be shown again. The clock of an unfinished one moves, less often the more there is to draw.
func shelfLife(job *api.OptimizationJob) time.Duration {
	if job.Status.State.Finished() {
		return time.Hour
	}
	return time.Second + time.Duration(len(job.Status.Trials))*30*time.Millisecond
}

func (s *server) compareTrials(w io.Writer, r *http.Request, job *api.OptimizationJob) error {
	trials, err := chosenTrials(r, job)
	if err != nil {
		return err
	}
	return s.site.CompareTrials(w, job, trials)
}

func (s *server) curves(w io.Writer, r *http.Request, job *api.OptimizationJob) error {
	if !r.URL.Query().Has("of") {
		return pages.Curves(w, job, s.logs.curves(r.Context(), job, notable(job)), false)
	}
	trials, err := chosenTrials(r, job)
	if err != nil {
		return err
	}
	return pages.Curves(w, job, s.logs.curves(r.Context(), job, trials), true)
}

func (s *server) trial(w io.Writer, r *http.Request, job *api.OptimizationJob) error {
	trial, err := trialOf(job, r.PathValue("trial"))
	if err != nil {
		return err
	}
	return s.site.Trial(w, job, trial, time.Now())
}

func (s *server) log(w io.Writer, r *http.Request, job *api.OptimizationJob) error {
	trial, err := trialOf(job, r.PathValue("trial"))
	if err != nil {
		return err
	}
	tail := s.logs.tail(r.Context(), job, trial)
	return pages.Log(w, tail.text, tail.note)
}

func trialOf(job *api.OptimizationJob, name string) (api.Trial, error) {
	trial, err := results.Choose(job, name)
	if err != nil {
		return trial, badRequest{err, http.StatusNotFound}
	}
	return trial, nil
}

func chosenTrials(r *http.Request, job *api.OptimizationJob) ([]api.Trial, error) {
	return chosen(r, "trials", func(name string) (api.Trial, error) { return trialOf(job, name) })
}

// chosen looks up what the reader has ticked.
func chosen[T any](r *http.Request, what string, find func(string) (T, error)) ([]T, error) {
	names := r.URL.Query()["of"]
	if len(names) == 0 || len(names) > pages.MaxCompared {
		return nil, badRequest{fmt.Errorf("go back and tick up to %d %s to compare; you have ticked %d", pages.MaxCompared, what, len(names)), http.StatusBadRequest}
	}
	var all []T
	for _, name := range names {
		one, err := find(name)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}
