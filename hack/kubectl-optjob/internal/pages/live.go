package pages

import (
	_ "embed"
	"html/template"
	"io"
	"net/url"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/progress"
)

var (
	//go:embed live.css
	liveStyle string
	//go:embed live.js
	liveScript string
)

// LivePolicy is the Content-Security-Policy of live pages. They may ask their own server for updates, and no other.
func LivePolicy() string {
	return policy(style+liveStyle, script+liveScript) + "; connect-src 'self'; img-src data:; frame-ancestors 'none'"
}

// Site writes the live pages about one namespace of a cluster, or about all if Namespace is empty.
type Site struct{ Host, Namespace string }

// frame is what surrounds every live page.
type frame struct {
	Site
	Style  template.CSS
	Script template.JS
	Title  string
	// Search leads back from a page about some of a job's trials.
	Search *link
	// Sections lead to the parts of a long page.
	Sections []link
	// Compare is where the chosen rows are compared, if the page has any to choose.
	Compare string
	// Notice says why the page is empty or out of date.
	Notice string
	Main   any
}

type link struct{ Text, To string }

func (site Site) write(w io.Writer, layout string, f frame) error {
	f.Site, f.Style, f.Script = site, template.CSS(style+liveStyle), template.JS(script+liveScript)
	return execute(w, layout, f)
}

func pathOf(job *api.OptimizationJob) string {
	return "/searches/" + url.PathEscape(job.Namespace) + "/" + url.PathEscape(job.Name)
}

func (s *study) pathOf(t trial) string {
	return pathOf(s.job) + "/trials/" + url.PathEscape(t.TrainJobName)
}

// Problem writes a page that holds only a notice.
func (site Site) Problem(w io.Writer, notice string) error {
	return site.write(w, "problem", frame{Title: "Not available", Notice: notice})
}

// Search writes a job's report, with learning curves, and with trials that can be opened and chosen.
func (site Site) Search(w io.Writer, job *api.OptimizationJob, now time.Time) error {
	s := liveStudy(job)
	s.runUntil(now)
	main := struct {
		Report                  page
		Trouble, Curves, Trials string
	}{newPage(s), progress.Obstacle(job), pathOf(job) + "/curves", pathOf(job) + "/trials/"}
	for i, t := range s.trials {
		name := &main.Report.Table.Rows[i].Cells[0]
		name.Link, name.Choice = s.pathOf(t), t.TrainJobName
	}
	f := frame{Title: job.Name, Main: main}
	if len(s.trials) > 0 {
		f.Compare = pathOf(job) + "/compare"
		f.Sections = []link{{"Summary", "#"}, {"Learning curves", "#curves"}, {"Trials", "#table"}, {"Timeline", "#timeline"}}
	}
	return site.write(w, "search", f)
}
