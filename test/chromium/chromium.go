// Package chromium drives a headless browser that can reach only 127.0.0.1, for the tests of the plugin's pages.
package chromium

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Browser is a headless browser with one tab.
type Browser struct {
	tab context.Context

	mutex sync.Mutex
	// What has happened since the last call of Take.
	requests, problems []string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Start skips the test if there is no Chromium, except in CI.
func Start(t testing.TB) *Browser {
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		if os.Getenv("CI") == "true" || os.Getenv("CHROMIUM") != "" {
			t.Fatalf("this test needs Chromium: %v", err)
		}
		t.Skip("pages are not tested in a browser: put chromium on PATH, or name it or Chrome in CHROMIUM")
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(5 * time.Minute),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})...)
	t.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	c := &Browser{tab: tab}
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

// Take returns what has happened since it was last called.
func (c *Browser) Take(t testing.TB) (requests, problems []string) {
	t.Helper()
	Evaluate[bool](t, c, "new Promise(done => setTimeout(done, 0, true))")
	c.mutex.Lock()
	defer c.mutex.Unlock()
	requests, problems, c.requests, c.problems = c.requests, c.problems, nil, nil
	return requests, problems
}

// Open goes to an address, and waits for the page to load.
func (c *Browser) Open(t testing.TB, address string) {
	t.Helper()
	must(t, chromedp.Do(c.tab, chromedp.Navigate(address)))
}

// Resize gives the page a width in pixels.
func (c *Browser) Resize(t testing.TB, width int64) {
	t.Helper()
	must(t, chromedp.Do(c.tab, chromedp.EmulateViewport(width, 900)))
}

// Prefer sets the system's theme, as pages see it, to light or dark.
func (c *Browser) Prefer(t testing.TB, theme string) {
	t.Helper()
	must(t, chromedp.Do(c.tab, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	})))
}

// Evaluate returns the value of a script, in which all(selector) lists elements.
func Evaluate[T any](t testing.TB, c *Browser, script string) T {
	t.Helper()
	value, err := Try[T](c, script)
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return value
}

// Try is Evaluate for a page that may be in the middle of loading.
func Try[T any](c *Browser, script string) (T, error) {
	script = "{ const all = (selector, root = document) => [...root.querySelectorAll(selector)]; " + script + " }"
	return chromedp.Run(c.tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Mouse sends events, such as mouseMoved, to the middle of the element that a script gives.
func (c *Browser) Mouse(t testing.TB, element string, events ...string) {
	t.Helper()
	at := Evaluate[[2]float64](t, c, "const e = "+element+`; e.scrollIntoView({block: "center", inline: "center"});
		const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`)
	for _, event := range events {
		must(t, chromedp.Do(c.tab, chromedp.MouseEvent(input.DispatchMouseEventType(event), at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1))))
	}
}
