package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
)

// chromium is a headless browser with one tab, driven over its DevTools pipe.
type chromium struct {
	commands, replies *os.File
	reader            *bufio.Reader
	session           string
	id                int
	// What has happened since the last page was opened.
	loaded             bool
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
	// Not t.TempDir, which fails a test if one of the browser's children still writes there.
	profile, err := os.MkdirTemp("", "optjob-chromium")
	must(t, err)
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--window-size=1200,900",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-dev-shm-usage", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	in, commands, err := os.Pipe()
	must(t, err)
	replies, out, err := os.Pipe()
	must(t, err)
	var log bytes.Buffer
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{in, out}, &log, time.Minute
	must(t, cmd.Start())
	in.Close()
	out.Close()
	t.Cleanup(func() {
		// The browser quits when its pipe closes.
		commands.Close()
		replies.Close()
		defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); err != nil {
			t.Logf("Chromium: %v\n%s", err, &log)
		}
		os.RemoveAll(profile)
	})

	c := &chromium{commands: commands, replies: replies, reader: bufio.NewReader(replies)}
	var ids struct{ TargetID, SessionID string }
	c.call(t, "Target.createTarget", object{"url": "about:blank"}, &ids)
	c.call(t, "Target.attachToTarget", object{"targetId": ids.TargetID, "flatten": true}, &ids)
	c.session = ids.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		c.call(t, domain+".enable", object{}, nil)
	}
	return c
}

type object = map[string]any

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (c *chromium) receive(t *testing.T) (m message) {
	t.Helper()
	must(t, c.replies.SetReadDeadline(time.Now().Add(5*time.Minute)))
	text, err := c.reader.ReadBytes(0)
	must(t, err)
	must(t, json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Page.frameNavigated":
		c.loaded = false
	case "Page.loadEventFired":
		c.loaded = true
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		must(t, json.Unmarshal(m.Params, &sent))
		c.requests = append(c.requests, sent.Request.URL)
	// The log has what the policy blocked, and attributes that could not be parsed.
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded":
		c.problems = append(c.problems, string(m.Params))
	}
	return m
}

func (c *chromium) call(t *testing.T, method string, params object, result any) {
	t.Helper()
	c.id++
	command := object{"id": c.id, "method": method, "params": params}
	if c.session != "" {
		command["sessionId"] = c.session
	}
	text, err := json.Marshal(command)
	must(t, err)
	_, err = c.commands.Write(append(text, 0))
	must(t, err)
	m := c.receive(t)
	for m.ID != c.id {
		m = c.receive(t)
	}
	if m.Error != nil {
		t.Fatalf("%s: %s", method, m.Error)
	}
	if result != nil {
		must(t, json.Unmarshal(m.Result, result))
	}
}

// open shows a job's page from a file, which go test -artifacts keeps. By the end of the test the browser must have
// asked for nothing else, and met no error.
func (c *chromium) open(t *testing.T, job *api.OptimizationJob) {
	t.Helper()
	var page bytes.Buffer
	must(t, Write(&page, job))
	file := url.URL{Scheme: "file", Path: filepath.Join(t.ArtifactDir(), "report.html")}
	must(t, os.WriteFile(file.Path, page.Bytes(), 0o600))
	c.loaded, c.requests, c.problems = false, nil, nil
	c.call(t, "Page.navigate", object{"url": file.String()}, nil)
	for !c.loaded || evaluate[string](t, c, "location.protocol + document.readyState") != "file:complete" {
		c.receive(t)
	}
	t.Cleanup(func() {
		evaluate[bool](t, c, "new Promise(done => setTimeout(done, 0, true))")
		if len(c.requests) != 1 || len(c.problems) != 0 {
			t.Errorf("requests, of which the page itself is one: %q\nerrors: %s", c.requests, c.problems)
		}
	})
}

// evaluate returns the value of a script, in which all(selector) lists elements.
func evaluate[T any](t *testing.T, c *chromium, script string) T {
	t.Helper()
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	script = "{ const all = (selector, root = document) => [...root.querySelectorAll(selector)]; " + script + " }"
	c.call(t, "Runtime.evaluate", object{"expression": script, "returnByValue": true, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		t.Fatalf("%s: %s", script, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// mouse sends events, such as mouseMoved, to the middle of the element that a script gives.
func (c *chromium) mouse(t *testing.T, element string, events ...string) {
	t.Helper()
	at := evaluate[[2]float64](t, c, "const e = "+element+`; e.scrollIntoView({block: "center", inline: "center"});
		const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`)
	for _, event := range events {
		c.call(t, "Input.dispatchMouseEvent", object{"type": event, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}
