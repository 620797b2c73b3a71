package tracker

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestLastWords(t *testing.T) {
	const traceback = "Traceback (most recent call last):\n  File \"train.py\", line 3, in <module>\n    main()\n"
	for log, want := range map[string]string{
		"epoch 1\n" + traceback + "ValueError: no\n":                                              "ValueError: no",
		traceback + "KeyError: 'a'\n\nDuring handling, another:\n\n" + traceback + "OSError: b\n": "OSError: b",
		traceback + "RuntimeError: out of memory\nFor debugging, set a flag.\nwandb: done\n":      "RuntimeError: out of memory",
		"\r 10%|#  | 1/10\r 20%|## | 2/10" + traceback + "\x1b[1;35mTypeError\x1b[0m: t\r\n":      "TypeError: t",
		"[rank0]: Traceback (most recent call last):\n[rank0]:   File \"a\"\n[rank0]: AssertionError\n" +
			traceback + "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n====\n": "AssertionError",
		"loading\nsh: python: not found\n\n":    "sh: python: not found",
		strings.Repeat("x", 1<<20) + "\nlast\n": "last",
		"":                                      "",
	} {
		if got := lastWords(strings.NewReader(log)); got != want {
			t.Errorf("%.80q: %q, want %q", log, got, want)
		}
	}
}

func TestFailureOf(t *testing.T) {
	const killed = `containerStatuses: [{name: c, state: {terminated: {exitCode: 137}}}]`
	const deleted = `metadata: {deletionTimestamp: "2030-01-01T00:00:00Z"}, `
	for pod, want := range map[string]string{
		`status: {` + killed + `}`:           "container c was killed by SIGKILL",
		deleted + `status: {` + killed + `}`: "",
		deleted + `status: {containerStatuses: [{name: c, state: {terminated: {exitCode: 143}}, lastState: {terminated: {exitCode: 2}}}]}`: "container c exited with code 2",
		`status: {containerStatuses: [{name: c, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}`:                                "OOMKilled: container c ran out of memory",
		`status: {initContainerStatuses: [{name: i, state: {terminated: {exitCode: 1, message: "no data\n"}}}]}`:                           "init container i: no data",
		`status: {containerStatuses: [{name: c, state: {terminated: {exitCode: 1, message: '{"loss": 1}'}}}]}`:                             "container c exited with code 1",
		`status: {containerStatuses: [{name: c, state: {terminated: {exitCode: 139, message: loss=1}}}]}`:                                  "container c was killed by SIGSEGV",
		`status: {containerStatuses: [{name: c, state: {terminated: {exitCode: 0}}}]}`:                                                     "",
		`status: {phase: Failed, reason: Evicted, message: Usage exceeds the limit., ` + killed + `}`:                                      "Evicted: Usage exceeds the limit.",
		`status: {phase: Failed, reason: DeadlineExceeded, ` + killed + `}`:                                                                "DeadlineExceeded",
	} {
		var parsed corev1.Pod
		if err := yaml.UnmarshalStrict([]byte("{"+pod+"}"), &parsed); err != nil {
			t.Fatal(err)
		}
		if got := failureOf(&parsed).Message; got != want {
			t.Errorf("%s: %q, want %q", pod, got, want)
		}
	}
}

func TestACutTerminationMessage(t *testing.T) {
	long := "oss=1\n" + strings.Repeat("x", maxMessageBytes-len("oss=1\n\nloss=2")) + "\nloss=2"
	if got := wholeLines(long, 1); strings.HasPrefix(got, "oss") || !strings.HasSuffix(got, "loss=2\n") {
		t.Errorf("the kubelet kept the end, and %.10q...%q was read", got, got[len(got)-10:])
	}
	if got := wholeLines(long[:maxPodMessageBytes/4], 4); got != "" {
		t.Errorf("the kubelet kept the start, and %.10q was read", got)
	}
}
