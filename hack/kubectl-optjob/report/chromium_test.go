package report

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// chromium is a headless browser with one tab.
type chromium struct {
	tab context.Context

	mutex sync.Mutex
	// What has happened since the last call of take.
	requests, problems []string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startChromium(t *testing.T) *chromium {
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		if os.Getenv("CI") == "true" || os.Getenv("CHROMIUM") != "" {
			t.Fatalf("this test needs Chromium: %v", err)
		}
		t.Skip("the report is not tested in a browser: put chromium on PATH, or name it or Chrome in CHROMIUM")
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(5 * time.Minute),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})...)
	t.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	c := &chromium{tab: tab}
	must(t, chromedp.Do(tab))
	must(t, chromedp.Listen(tab, func(event any) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			c.requests = append(c.requests, event.Request.URL)
		case *runtime.EventExceptionThrown:
			c.problems = append(c.problems, fmt.Sprint(event.ExceptionDetails))
		case *runtime.EventConsoleAPICalled:
			c.problems = append(c.problems, "console."+string(event.Type))
		// The log has what the policy blocked, and attributes that could not be parsed.
		case *log.EventEntryAdded:
			c.problems = append(c.problems, event.Entry.Text)
		}
	}))
	return c
}

// take returns what has happened since it was last called.
func (c *chromium) take(t *testing.T) (requests, problems []string) {
	t.Helper()
	evaluate[bool](t, c, "new Promise(done => setTimeout(done, 0, true))")
	c.mutex.Lock()
	defer c.mutex.Unlock()
	requests, problems, c.requests, c.problems = c.requests, c.problems, nil, nil
	return requests, problems
}

// open shows a job's page from a file, which go test -artifacts keeps. By the end of the test the browser must have
// asked for nothing else, and met no error.
func (c *chromium) open(t *testing.T, job *api.OptimizationJob) {
	t.Helper()
	var page bytes.Buffer
	must(t, Write(&page, job))
	file := url.URL{Scheme: "file", Path: filepath.Join(t.ArtifactDir(), "report.html")}
	must(t, os.WriteFile(file.Path, page.Bytes(), 0o600))
	must(t, chromedp.Do(c.tab, chromedp.Navigate(file.String())))
	t.Cleanup(func() {
		requests, problems := c.take(t)
		if slices.ContainsFunc(requests, func(request string) bool { return request != file.String() }) || len(problems) != 0 {
			t.Errorf("requests, of which the page itself is one: %q\nerrors: %s", requests, problems)
		}
	})
}

// evaluate returns the value of a script, in which all(selector) lists elements.
func evaluate[T any](t *testing.T, c *chromium, script string) T {
	t.Helper()
	script = "{ const all = (selector, root = document) => [...root.querySelectorAll(selector)]; " + script + " }"
	value, err := chromedp.Run(c.tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return value
}

// mouse sends events, such as mouseMoved, to the middle of the element that a script gives.
func (c *chromium) mouse(t *testing.T, element string, events ...string) {
	t.Helper()
	at := evaluate[[2]float64](t, c, "const e = "+element+`; e.scrollIntoView({block: "center", inline: "center"});
		const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`)
	for _, event := range events {
		must(t, chromedp.Do(c.tab, chromedp.MouseEvent(input.DispatchMouseEventType(event), at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1))))
	}
}
