package dist_test

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/optjob/optjob/test/internal/manual"
)

// serve makes a folder available at the address of the release's Krew manifest, until the spec ends.
func serve(dir string) {
	GinkgoHelper()
	listener, err := net.Listen("tcp", *address)
	Expect(err).NotTo(HaveOccurred())
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.FileServer(http.Dir(dir))}}
	server.Start()
	DeferCleanup(server.Close)
}

func expectReleasedPlugin(dir string) {
	GinkgoHelper()
	Expect(run(filepath.Join(dir, "kubectl-optjob"), "version", "-o", "json")).To(And(
		ContainSubstring(`"version":"%s"`, *version), ContainSubstring(`"relayImage":"%s"`, image()), ContainSubstring(`"kubernetes":"v1.`)))
	Expect(os.ReadFile(filepath.Join(dir, "LICENSE"))).To(ContainSubstring("Apache License"))
	Expect(os.ReadFile(filepath.Join(dir, "THIRD_PARTY_NOTICES.txt"))).To(ContainSubstring("SIL OPEN FONT LICENSE"))
}

func wheel() string {
	GinkgoHelper()
	wheels, err := filepath.Glob(filepath.Join(*release, "optjob-*-py3-none-any.whl"))
	Expect(err).NotTo(HaveOccurred())
	Expect(wheels).To(HaveLen(1))
	return wheels[0]
}

// installPython returns a new folder that holds the package.
func installPython(source string) string {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	pip := []string{"-s", "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-cache-dir", source}
	// The node has no route out, so this only checks the declared dependencies against those that are there.
	run(*python, append(pip, "--dry-run")...)
	run(*python, append(pip, "--no-deps", "--target", dir)...)
	return dir
}

// Each client of the release has a spec here, which installs it into a new folder and runs a search with it.
var _ = Describe("With the chart installed", Ordered, ContinueOnFailure, func() {
	const namespace = "optjob-system"
	BeforeAll(func() {
		removeAfterwards(namespace)
		helmInstall(namespace, chart())
		DeferCleanup(func() { run("helm", "uninstall", "optjob", "--namespace", namespace) })
	})

	DescribeTable("the plugin runs a search", func(name string, install func(dir string) (bin string)) {
		GinkgoT().Setenv("PATH", install(GinkgoT().TempDir())+":"+os.Getenv("PATH"))
		file := searchFile(name)
		run("kubectl", "optjob", "check", file)
		run("kubectl", "apply", "--filename", file)
		run("kubectl", "optjob", "watch", name, "--timeout", patience.String())
		Expect(run("kubectl", "optjob", "best", name, "-o", "env")).To(MatchRegexp(`_x='?3\b`))
		run("kubectl", "optjob", "report", name, "--output", name+".html")
		Expect(os.ReadFile(name + ".html")).To(ContainSubstring("<svg"))
	},
		Entry("from an archive", "archive", func(dir string) string {
			run("tar", "-C", dir, "-xf", filepath.Join(*release, "kubectl-optjob_"+*version+"_linux_"+runtime.GOARCH+".tar.gz"))
			expectReleasedPlugin(dir)
			return dir
		}),
		Entry("from a Krew index at a git URL", "krew", func(dir string) string {
			serve(*release)
			index := GinkgoT().TempDir()
			run("sh", "-ec", `cd "$0"; mkdir plugins; cp "$1/optjob.yaml" plugins
				git init; git add .; git -c user.name=test -c user.email=test@example.com commit -m test`, index, *release)
			GinkgoT().Setenv("KREW_ROOT", dir)
			run("krew", "index", "add", "team", "file://"+index)
			run("krew", "install", "team/optjob")
			expectReleasedPlugin(filepath.Join(dir, "store/optjob", *version))
			return filepath.Join(dir, "bin")
		}),
		Entry("from go install of the last commit at a git URL", "source", func(dir string) string {
			commit := run("git", "-C", *checkout, "rev-parse", "HEAD")[:12]
			// The node has no route out, so the other modules come from the cache that the release was built from.
			run("env", "GOBIN="+dir, "GOTOOLCHAIN=local", "GONOSUMDB=*", "GONOPROXY=github.com/optjob",
				"GOPROXY=file://"+strings.TrimSpace(run("go", "env", "GOMODCACHE"))+"/cache/download",
				"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+*checkout+".insteadOf", "GIT_CONFIG_VALUE_0=https://github.com/optjob/optjob",
				"go", "install", "github.com/optjob/optjob/hack/kubectl-optjob@"+commit)
			Expect(run(filepath.Join(dir, "kubectl-optjob"), "version")).To(MatchRegexp(`^Version: +v\d`))
			return dir
		}),
	)

	DescribeTable("the Python package tunes a function", func(source func() string, wantVersion OmegaMatcher) {
		installed := installPython(source())
		Expect(installed + "/optjob/py.typed").To(BeARegularFile())
		Expect(run("env", "PYTHONPATH="+installed, *python, "-s", "-c", "from importlib import metadata; print(metadata.version('optjob'), end='')")).To(wantVersion)
		Expect(run("env", "PYTHONPATH="+installed, *python, "-s", "-W", "error::UserWarning", write("tune.py", tuneScript))).To(MatchJSON(`{
			"best": {"x": 3, "bias": null},
			"states": ["Succeeded", "EarlyStopped", "Succeeded"],
			"text": "$(HOME) $$ $(KUBEFLOW_TRAINER_OPT_x) 'é' \"学\" %24 $(PATH) $$",
			"error": "ModuleNotFoundError: No module named 'optjob'"
		}`))
	},
		Entry("from the wheel", wheel, Equal("0.0.2.dev0+e2e")),
		Entry("from the last commit at a git URL", func() string {
			return "git+file://" + *checkout + "@" + strings.TrimSpace(run("git", "-C", *checkout, "rev-parse", "HEAD")) + "#subdirectory=api/python"
		}, MatchRegexp(`^\d+\.\d+`)),
	)

	It("the wheel tunes the manual's scikit-learn project, whose files no pod can reach", func() {
		project := GinkgoT().TempDir()
		Expect(os.Mkdir(project+"/digits", 0o700)).To(Succeed())
		for file, block := range map[string]string{"digits/model.py": "project-model", "settings.toml": "project-settings", "tune.py": "project-tune"} {
			text, err := manual.Named(*checkout, block)
			Expect(err).NotTo(HaveOccurred())
			Expect(os.WriteFile(filepath.Join(project, file), []byte(text), 0o600)).To(Succeed())
		}
		inProject := []string{"--chdir", project, "PYTHONPATH=" + installPython(wheel()), *python, "-s"}
		found := run("env", append(inProject, "-c", `import json, runpy
best = runpy.run_path("tune.py", run_name="__main__")["search"].best
from digits.model import evaluate
print(json.dumps({"recorded": best.metrics["accuracy"], "here": evaluate(**best.parameters).mean()}))`)...)
		var accuracy struct{ Recorded, Here float64 }
		Expect(json.Unmarshal([]byte(found[strings.LastIndex(found, "{"):]), &accuracy)).To(Succeed())
		Expect(accuracy.Recorded).To(And(BeNumerically("~", accuracy.Here, 1e-9), BeNumerically(">", 0.9)))

		By("removing the code with the search")
		Expect(run("kubectl", "get", "configmaps", "--output", "name")).To(ContainSubstring("evaluate-code-"))
		run("kubectl", "delete", "optimizationjobs", "--all")
		Eventually(func() string { return run("kubectl", "get", "configmaps", "--output", "name") }).ShouldNot(ContainSubstring("-code-"))
	})
})

var _ = It("The wheel runs a function under the real torchrun, and under Lightning's DDP", func() {
	run("env", "PYTHONPATH="+installPython(wheel())+":"+*checkout+"/api/python/tests", "TORCH_PYTHON="+*torch,
		*python, "-B", "-s", "-m", "unittest", "discover", "--start-directory", *checkout+"/api/python/tests/frameworks")
})
