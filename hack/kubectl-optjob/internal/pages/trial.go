package pages

import (
	"io"
	"net/url"
	"regexp"
	"strings"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/results"
)

// Trial writes the page of one of a job's trials. Its curves and its log come later, as parts.
func (site Site) Trial(w io.Writer, job *api.OptimizationJob, record api.Trial, now time.Time) error {
	s := liveStudy(job)
	t := s.find(record)
	main := struct {
		api.Trial
		Class, Label, Curves, Log string
		Broken                    []string
		Values, Point, Facts      []fact
	}{Trial: record, Class: t.look.Class, Curves: curvesPath(job, record), Log: s.pathOf(t) + "/log", Broken: t.broken, Point: s.parameterFacts(&record)}
	for _, metric := range record.Metrics {
		main.Values = append(main.Values, factOf(metric.Name, numberCell(metric.Value, true)))
	}
	if t.look.leads() {
		main.Label = t.look.Label
	}
	if d, known := results.Duration(record, now); known {
		main.Facts = append(main.Facts, fact{Name: "Duration", Value: d.String(), Note: timestamp(record.StartTime.Time)})
	}
	if record.GPUSeconds > 0 {
		main.Facts = append(main.Facts, fact{Name: "GPU time", Value: (time.Duration(record.GPUSeconds) * time.Second).String()})
	}
	if record.ParentTrial != "" {
		main.Facts = append(main.Facts, fact{Name: "Parent", Note: record.ParentTrial})
	}
	for _, output := range record.Outputs {
		main.Facts = append(main.Facts, fact{Name: output.Name, Note: output.Value})
	}
	return site.write(w, "trial", frame{Title: record.TrainJobName, Search: &link{job.Name, pathOf(job)}, Main: main})
}

func curvesPath(job *api.OptimizationJob, trials ...api.Trial) string {
	query := url.Values{}
	for _, t := range trials {
		query.Add("of", t.TrainJobName)
	}
	return pathOf(job) + "/curves?" + query.Encode()
}

// find also takes the result of a job that has no records.
func (s *study) find(record api.Trial) trial {
	for _, t := range s.trials {
		if t.TrainJobName == record.TrainJobName {
			return t
		}
	}
	return trial{Trial: record, key: record.TrainJobName, look: &best}
}

var escapeSequence = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

// Log writes the part of a trial's page that holds its log, and a note on what is missing from it. As on a terminal,
// colour codes do not show, and a progress bar shows only its last state.
func Log(w io.Writer, text, note string) error {
	lines := strings.Split(escapeSequence.ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), ""), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
	}
	return execute(w, "log", struct{ Text, Note string }{strings.Join(lines, "\n"), note})
}
