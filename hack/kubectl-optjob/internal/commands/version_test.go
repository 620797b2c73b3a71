package commands

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionOfAnInstalledModule(t *testing.T) {
	got := versionOf(&debug.BuildInfo{
		Main: debug.Module{Version: "v0.3.0"},
		Deps: []*debug.Module{{Path: "k8s.io/apiserver", Version: "v0.35.1"}, {Path: "k8s.io/utils", Version: "v0.1.0"}},
	})
	if got.Version != "v0.3.0" || got.Kubernetes != "v1.35.1" {
		t.Errorf("got %+v", got)
	}
}

func TestVersionOfARelease(t *testing.T) {
	releaseVersion = "v1.2.3"
	t.Cleanup(func() { releaseVersion = "" })

	if code, out, errOut := invoke(t, "version", ""); code != 0 || !strings.HasPrefix(out, "Version:     v1.2.3\n") {
		t.Errorf("exit code %d with %q and %q", code, out, errOut)
	}
	_, out, _ := invoke(t, "version -o json", "")
	var got map[string]string
	if err := json.Unmarshal([]byte(out), &got); err != nil || got["version"] != "v1.2.3" || got["go"] != runtime.Version() {
		t.Errorf("got %q, %v", out, err)
	}
	if code, _, _ := invoke(t, "version surplus", ""); code != 2 {
		t.Errorf("an argument gave exit code %d", code)
	}
}
