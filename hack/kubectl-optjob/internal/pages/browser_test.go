package pages

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/test/chromium"
)

func TestInBrowser(t *testing.T) {
	c := chromium.Start(t)
	for _, name := range slices.Sorted(maps.Keys(jobs)) {
		t.Run(name, func(t *testing.T) {
			job := jobs[name]()
			open(t, c, job)
			checkCharts(t, c, job)
			for _, width := range []int64{390, 1200} {
				c.Resize(t, width)
				if faults := chromium.Evaluate[[]string](t, c, layoutFaults); len(faults) > 0 {
					t.Errorf("%d faults of layout at %d px: %q", len(faults), width, faults[:min(8, len(faults))])
				}
			}
		})
	}
	t.Run("the dark theme", func(t *testing.T) { checkDarkTheme(t, c) })
	t.Run("sorting", func(t *testing.T) { checkSorting(t, c) })
	t.Run("text stays text", func(t *testing.T) { checkText(t, c) })
	t.Run("the policy blocks requests", func(t *testing.T) { checkPolicy(t, c) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open shows a job's page from a file, which go test -artifacts keeps. By the end of the test the browser must have
// asked for nothing else, and met no error.
func open(t *testing.T, c *chromium.Browser, job *api.OptimizationJob) {
	t.Helper()
	var page bytes.Buffer
	must(t, Report(&page, job))
	file := url.URL{Scheme: "file", Path: filepath.Join(t.ArtifactDir(), "report.html")}
	must(t, os.WriteFile(file.Path, page.Bytes(), 0o600))
	c.Open(t, file.String())
	t.Cleanup(func() {
		requests, problems := c.Take(t)
		if slices.ContainsFunc(requests, func(request string) bool { return request != file.String() }) || len(problems) != 0 {
			t.Errorf("requests, of which the page itself is one: %q\nerrors: %s", requests, problems)
		}
	})
}

// checkCharts counts the trials that the browser paints in each chart.
func checkCharts(t *testing.T, c *chromium.Browser, job *api.OptimizationJob) {
	got := chromium.Evaluate[map[string][]int](t, c, `
		all("details").forEach(d => d.open = true);
		const painted = p => p.getTotalLength() > 0 && (getComputedStyle(p).fill !== "none" || getComputedStyle(p).stroke !== "none");
		const counts = {rows: [all("tbody tr").length]};
		for (const figure of all("figure:not(.importance)")) {
			(counts[figure.classList[0]] ??= []).push(new Set(all("[data-trial]", figure).filter(painted).map(p => p.dataset.trial)).size);
		}
		counts`)
	count := func(holds func(api.Trial) bool) int {
		return len(slices.DeleteFunc(slices.Clone(job.Status.Trials), func(t api.Trial) bool { return !holds(t) }))
	}
	finished := func(t api.Trial) bool { return t.State.Finished() && t.State != "Done" }
	want := map[string][]int{"rows": {len(job.Status.Trials)}}
	if n := count(func(t api.Trial) bool { return t.CreationTime != nil }); n > 0 {
		want["timeline"] = []int{n}
	}
	for i := range job.Spec.Objectives {
		if count(finished) > 0 {
			want["parallel"] = []int{count(finished)}
		}
		if job.Status.Succeeded == 0 {
			break
		}
		want["history"] = append(want["history"], count(finished))
		for range i {
			want["pareto"] = append(want["pareto"], int(job.Status.Succeeded))
		}
		for _, p := range job.Spec.Parameters {
			want["scatter"] = append(want["scatter"], count(func(t api.Trial) bool {
				text, found := t.Parameter(p.Name)
				return finished(t) && found && (p.SearchSpace.Categorical != nil || p.SearchSpace.Discrete != nil || number(text) >= 0)
			}))
		}
	}
	if curves := count(func(t api.Trial) bool { return t.Curve != nil }); curves > 0 {
		want["curves"] = []int{min(curves, maxStoredCurves)}
	}
	slices.Sort(got["scatter"])
	slices.Sort(want["scatter"])
	if !maps.EqualFunc(got, want, slices.Equal) {
		t.Errorf("trials in each chart:\n got %v\nwant %v", got, want)
	}
}

// layoutFaults lists what sticks out of its chart or the page, and upright labels that run into each other.
const layoutFaults = `
	const faults = [], root = document.documentElement;
	if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
	const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
	for (const svg of all("figure svg")) {
		const frame = svg.getBoundingClientRect(), labels = [];
		if (frame.width === 0) continue;
		if (innerWidth < 400 && (frame.right > root.clientWidth || frame.width < 0.9 * svg.viewBox.baseVal.width)) faults.push("not whole or too small: " + svg.parentNode.className);
		for (const shape of svg.children) {
			const box = shape.getBoundingClientRect(), name = svg.parentNode.className + ": " + shape.outerHTML;
			if (box.left < frame.left - 2 || box.right > frame.right + 2 || box.top < frame.top - 2 || box.bottom > frame.bottom + 2) faults.push("cut off in " + name);
			if (shape.tagName !== "text" || shape.getAttribute("transform").includes("-45")) continue;
			if (labels.some(other => overlap(box, other))) faults.push("overlap in " + name);
			labels.push(box);
		}
	}
	for (const number of all("dd, td.n").filter(e => /^[-\d.e+]{2,20}$/.test(e.textContent))) {
		const text = document.createRange();
		text.selectNodeContents(number);
		if (text.getClientRects().length > 1) faults.push("broken number " + number.textContent);
	}
	faults`

func checkDarkTheme(t *testing.T, c *chromium.Browser) {
	open(t, c, jobs["five"]())
	defer c.Prefer(t, "light")
	for theme, want := range map[string][]bool{"light": {true, true, false, false}, "dark": {false, false, true, true}} {
		c.Prefer(t, theme)
		bright := chromium.Evaluate[[]bool](t, c, `const style = selector => getComputedStyle(all(selector)[0]);
			[style("body").backgroundColor, style("th").backgroundColor, style("td").color, style("svg .title").fill].map(rgb => rgb.match(/\d+/)[0] > 128)`)
		if !slices.Equal(bright, want) {
			t.Errorf("%s: the page, a heading, a cell's text and a chart's are bright: %v", theme, bright)
		}
	}
}

func checkSorting(t *testing.T, c *chromium.Browser) {
	open(t, c, jobs["running"]())
	byNumber := func(a, b string) int { return cmp.Compare(number(a), number(b)) }
	byDuration := func(a, b string) int {
		x, _ := time.ParseDuration(a)
		y, _ := time.ParseDuration(b)
		return cmp.Compare(x, y)
	}
	// As text, 1e-05 would follow 0.01, 1024 precede 16, and 10m precede 2m.
	for name, order := range map[string]func(a, b string) int{
		"lr": byNumber, "batch": byNumber, "momentum": byNumber, "val_loss": byNumber, "Duration": byDuration, "optimizer": strings.Compare,
	} {
		heading := fmt.Sprintf(`all("th").find(th => th.textContent === %q)`, name)
		column := `const i = ` + heading + `.cellIndex; all("tbody tr").map(row => row.cells[i].textContent)`
		cells := chromium.Evaluate[[]string](t, c, column)
		want := slices.DeleteFunc(slices.Clone(cells), func(text string) bool { return text == "" })
		slices.SortFunc(want, order)
		for _, direction := range []string{"ascending", "descending"} {
			c.Mouse(t, heading, "mousePressed", "mouseReleased")
			if got := chromium.Evaluate[[]string](t, c, column); !slices.Equal(got, slices.Concat(want, make([]string, len(cells)-len(want)))) {
				t.Errorf("%s, %s: %q", name, direction, got)
			}
			if got := chromium.Evaluate[string](t, c, `all("[aria-sort]").map(th => th.textContent + th.ariaSort).join()`); got != name+direction {
				t.Errorf("the sorted column is marked as %q, want %s %s", got, name, direction)
			}
			slices.Reverse(want)
		}
	}

	// A mark still finds its row after sorting.
	c.Mouse(t, `all(".history .best")[0]`, "mouseMoved")
	winner := jobs["running"]().Status.Result.TrainJobName
	if got := chromium.Evaluate[[]string](t, c, `[all("#tip dd")[0].innerText, all("tr.lit td")[0].innerText]`); got[0] != winner || got[1] != winner {
		t.Errorf("pointing at %s shows %q", winner, got)
	}
}

func checkText(t *testing.T, c *chromium.Browser) {
	open(t, c, jobs["markup"]())
	c.Mouse(t, `all(".pareto svg:not(.narrow) .best").at(-1)`, "mouseMoved")
	for selector, texts := range map[string][]string{
		"title": {"job"}, "header": {"job", "namespace", "message"},
		"#winner":            {"metric", "goal", "name", "choice", "child", "output", "value"},
		"table":              {"metric", "name", "choice", "reason", "parent", "output", "value"},
		"#tip:not([hidden])": {"metric", "name", "choice", "reason", "parent", "output", "value"},
		".scatter .footnote": {"name", "choice"},
	} {
		shown := chromium.Evaluate[string](t, c, fmt.Sprintf("all(%q).map(e => e.innerText).join()", selector))
		for _, text := range texts {
			if !strings.Contains(shown, text+markup) {
				t.Errorf("%s lacks the whole %s: %q", selector, text, shown)
			}
		}
	}
	labels := chromium.Evaluate[[]string](t, c, `all("svg text").map(e => e.textContent)`)
	for _, want := range []string{"<b>x</b>", "<i>m</i>", `""`, "a b", "学習率"} {
		if !slices.ContainsFunc(labels, func(label string) bool { return strings.HasPrefix(label, want) }) {
			t.Errorf("no axis has the label %q", want)
		}
	}
	if got := chromium.Evaluate[string](t, c, `[typeof ran, all("img, b, i").length, all("script").length].join()`); got != "undefined,0,1" {
		t.Errorf("text became markup: %s", got)
	}
}

// checkPolicy does what text would do if it escaped, against a server of the test's own.
func checkPolicy(t *testing.T, c *chromium.Browser) {
	var hits atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits.Add(1) }))
	defer server.Close()
	open(t, c, jobs["five"]())
	blocked := chromium.Evaluate[[]string](t, c, `const url = `+strconv.Quote(server.URL)+`;
		new Promise(done => {
			const blocked = [];
			document.addEventListener("securitypolicyviolation", e => blocked.push(e.effectiveDirective) === 3 && done(blocked.sort()));
			setTimeout(done, 60000, blocked);
			fetch(url).catch(() => {});
			new Image().src = url;
			document.body.append(Object.assign(document.createElement("script"), {textContent: "ran = 1"}));
		})`)
	ran := chromium.Evaluate[bool](t, c, `"ran" in window`)
	if !slices.Equal(blocked, []string{"connect-src", "img-src", "script-src-elem"}) || ran || hits.Load() != 0 {
		t.Errorf("blocked %q; the script ran: %t; the server had %d requests", blocked, ran, hits.Load())
	}
	// Every other test relies on these two being noticed.
	if requests, problems := c.Take(t); len(problems) == 0 || len(requests) < 2 {
		t.Fatalf("the attempts went unnoticed: %q, %q", problems, requests)
	}
}
