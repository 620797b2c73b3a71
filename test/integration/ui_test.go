package integration_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/optjob/optjob/test/chromium"
)

// epochs prints a curve of three points that ends on x.
const epochs = `x=$KUBEFLOW_TRAINER_OPT_x; for loss in 99 5$x $x; do echo "loss=$loss"; done` + "\n"

var _ = Describe("kubectl optjob ui", Ordered, ContinueOnFailure, func() {
	var dir string
	var browser *chromium.Browser
	BeforeAll(func() {
		browser = chromium.Start(GinkgoTB())
		dir = buildPlugin()
	})

	var server *gexec.Session
	var address, token string
	serve := func(args ...string) {
		GinkgoHelper()
		server = startKubectl(dir, append([]string{"optjob", "ui"}, args...)...)
		Eventually(server).Should(gbytes.Say(`Open http://127\.0\.0\.1:\d+/\?token=\w{26} `))
		address, token, _ = strings.Cut(regexp.MustCompile(`http://\S+`).FindString(string(server.Out.Contents())), "/?token=")
	}
	open := func(path string) {
		browser.Open(GinkgoTB(), address+"/?token="+token)
		browser.Open(GinkgoTB(), address+path)
	}
	value := func(script string) func() (string, error) {
		return func() (string, error) { return chromium.Try[string](browser, script) }
	}
	texts := func(selector string) func() ([]string, error) {
		return func() ([]string, error) {
			return chromium.Try[[]string](browser, fmt.Sprintf("all(%q).map(e => e.textContent.trim())", selector))
		}
	}
	shows := func(selector, text string) {
		GinkgoHelper()
		Eventually(texts(selector)).Should(ContainElement(ContainSubstring(text)))
	}
	click := func(selector string) {
		GinkgoHelper()
		Eventually(texts(selector)).ShouldNot(BeEmpty())
		browser.Mouse(GinkgoTB(), fmt.Sprintf("all(%q)[0]", selector), "mousePressed", "mouseReleased")
	}
	// curves gives each line's trial index, and its number of points.
	curves := value(`all(".curves svg:not(.narrow) .curve").map(p => p.dataset.trial.split("-").at(-1) + ":" + p.getAttribute("d").split("L").length).sort().join(" ")`)
	rowOf := func(index int) string { return fmt.Sprintf("tr[data-trial$='-%d']", index) }
	watchRequests := func() {
		browser.Open(GinkgoTB(), "about:blank")
		browser.Take(GinkgoTB())
	}
	expectOfflineAndClean := func() {
		GinkgoHelper()
		requests, problems := browser.Take(GinkgoTB())
		Expect(requests).To(HaveEach(Or(HavePrefix(address+"/"), HavePrefix("data:"))))
		Expect(problems).To(BeEmpty())
	}

	It("follows a search from before its start, and keeps the reader's place", func() {
		watchRequests()
		serve("-n", namespace)
		open("/")
		shows("#empty", "There are no searches in namespace "+namespace+".")
		j := newJob().trials(5, 0).with(func(s *jobSpec) { s.Objectives[0].Direction = "Maximize" })
		j.addGates()
		j.running(`echo loss=0; echo loss=0; ` + awaitGate + epochs).create()
		click("#trials td a")
		shows("#winner", "The job has no trials.")
		shows("#trouble", "No trial will start while parallelTrials is 0")

		j.edit(func(s *jobSpec) { s.ParallelTrials = new(int32(2)) })
		j.release(0, 1)
		Eventually(curves).Should(Equal("0:5 1:5 2:2 3:2"))
		shows("#facts", "2 of 5")
		click("#trials th:nth-child(2)")
		click(rowOf(0) + " input")
		click(rowOf(2) + " input")
		Expect(value(`getSelection().selectAllChildren(all("` + rowOf(1) + ` a")[0]); all("#table")[0].scrollIntoView(); ""`)()).To(BeEmpty())
		choices := `[all("[aria-sort]")[0].textContent, all("#trials :checked").map(box => box.value), all("#compare")[0].innerText].join()`
		place := value(`[Math.round(all("#table")[0].getBoundingClientRect().top / 4), scrollY > 0, getSelection(), document.activeElement.value] + ` + choices)
		before, err := place()
		Expect(before, err).To(MatchRegexp(`^\d+,true,search-\w+-1,search-\w+-2Index,search-\w+-0,search-\w+-2,Compare 2$`))

		j.release(2, 3, 4)
		shows("header .state", "Complete")
		Eventually(curves).Should(Equal("0:5 1:5 2:5 3:5 4:5"))
		Expect(place()).To(Equal(before))
		Expect(texts("#trials td:nth-child(2)")()).To(Equal([]string{"0", "1", "2", "3", "4"}))

		By("opening a trial from a chart, and coming back")
		chosen, _ := value(choices)()
		click(".history .best")
		shows("#trial header", j.refresh().Status.Result.TrainJobName)
		Expect(value(`history.back(); ""`)()).To(BeEmpty())
		Eventually(value(choices)).Should(Equal(chosen))

		click("#compare button")
		Eventually(texts("#sides tbody tr:not(.same)")).Should(ContainElements("loss13", "x13"))
		Expect(texts("#sides mark")()).To(Equal([]string{"3"}))
		Expect(texts("#sides .same th")()).To(ContainElement("State"))
		Eventually(curves).Should(Equal("0:5 2:5"))
		expectOfflineAndClean()
	})

	It("shows a trial's failure and log as text, and says which logs are gone", func() {
		const markup = `<img src=x onerror=ran=1></pre><b>&amp;`
		j := newJob().grid(ints("x", 1, 4), choices("text", markup)).trials(4, 4).with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(4)) })
		j.Spec.JobTemplate.Spec.BackoffLimit = new(int32(0))
		j.running(epochs + `[ $x != 4 ] || { printf '10%%\r\033[32m100%%\033[0m\n'; echo "ValueError: $KUBEFLOW_TRAINER_OPT_text"; exit 3; }`).create()
		Expect(j.ending()).To(HavePrefix("Complete/"))
		j.deleteChild(1)
		j.deleteChild(2)
		watchRequests()
		serve("-n", namespace)
		escaped := value(`[typeof ran, all("img, b").length].join()`)

		open("/searches/" + namespace + "/search")
		Eventually(texts("#caveats li")).Should(Equal([]string{
			"Trials 1, 2: The log is gone, because the pod has been deleted. The curve is the sample that the record keeps."}))
		Expect(curves()).To(Equal("0:3 1:3 2:3 3:3"))
		shows("#curves svg[role=img]", "no step is printed")
		shows("#failures", markup)
		Expect(escaped()).To(Equal("undefined,0"))

		click(rowOf(3) + " a")
		shows("#failure", "exit code 3ValueError: "+markup)
		Expect(texts("#parameters dd")()).To(Equal([]string{"4", markup}))
		Eventually(texts("#lines")).Should(Equal([]string{"loss=99\nloss=54\nloss=4\n100%\nValueError: " + markup}))
		Eventually(curves).Should(Equal("3:3"))
		Expect(escaped()).To(Equal("undefined,0"))

		open("/searches/" + namespace + "/search/trials/1")
		shows("#log", "The log is gone")
		open("/searches/" + namespace + "/search/compare?of=0&of=3")
		shows("#sides td", "ValueError: "+markup)
		Expect(escaped()).To(Equal("undefined,0"))
		expectOfflineAndClean()
	})

	It("follows a long log, except while the reader has scrolled back", func() {
		j := newJob().running(`seq 1500; ` + awaitGate + `seq 1501 1600; ` + reportX)
		j.addGates()
		j.create()
		j.child(0)
		serve("-n", namespace)
		open("/searches/" + namespace + "/search/trials/0")
		lines := value(`const log = all("#lines")[0], lines = log.textContent.trim().split("\n"); [lines[0], lines.at(-1), log.scrollTop > 0].join()`)
		Eventually(lines).Should(Equal("501,1500,true"))
		shows("#log", "For all of it, run: kubectl optjob logs -n "+namespace+" search 0")

		Expect(value(`all("#lines")[0].scrollTop = 0; ""`)()).To(BeEmpty())
		j.release(0)
		shows("header .state", "Succeeded")
		By("waiting for two more answers about the log")
		Expect(value(`performance.clearResourceTimings(); ""`)()).To(BeEmpty())
		Eventually(value(`String(performance.getEntriesByType("resource").filter(e => e.name.endsWith("/log")).length >= 2)`)).Should(Equal("true"))
		Expect(lines()).To(Equal("501,1500,false"))

		Expect(value(`all("#lines")[0].scrollTop = 1e9; ""`)()).To(BeEmpty())
		Eventually(lines).Should(Equal("602,loss=1,true"))
	})

	It("compares the searches of several namespaces, and notices one that is deleted", func() {
		first := newJob().trials(2, 2).create()
		enter(k8s)
		second := newJob().grid(ints("x", 7, 9)).create()
		Expect([]string{first.ending(), second.ending()}).To(HaveEach(HavePrefix("Complete/")))

		serve("-n", namespace)
		open("/searches/" + first.Namespace + "/search")
		shows("#notice", "Only namespace "+namespace+" is shown")

		serve("-A")
		open("/")
		click("input[value='" + first.Namespace + "/search']")
		click("input[value='" + second.Namespace + "/search']")
		click("#compare button")
		Eventually(texts("#sides tbody tr")).Should(ContainElement(BeElementOf("loss17", "loss71")))
		Expect(texts("#sides mark")()).To(Equal([]string{"1"}))
		Expect(texts(".race svg:not(.narrow) .end")()).To(HaveLen(2))

		Expect(k8s.Delete(ctx, &second.OptimizationJob)).To(Succeed())
		shows("#notice", `There is no OptimizationJob "search" in namespace "`+second.Namespace+`".`)
	})

	It("answers only GET, only to its own name and token, and refuses a port in use", func() {
		newJob().create()
		serve("-n", namespace)
		port := address[strings.LastIndex(address, ":")+1:]
		cookie := token
		ask := func(method, host, path string) string {
			request, err := http.NewRequestWithContext(ctx, method, address+path, nil)
			Expect(err).NotTo(HaveOccurred())
			request.Host = host
			request.AddCookie(&http.Cookie{Name: "optjob-ui-" + port, Value: cookie})
			response, err := http.DefaultClient.Do(request)
			Expect(err).NotTo(HaveOccurred())
			defer response.Body.Close()
			Expect(response.Header.Get("Content-Security-Policy")).To(And(
				HavePrefix("default-src 'none';"), ContainSubstring("frame-ancestors 'none'"), Not(ContainSubstring("unsafe"))))
			body, err := io.ReadAll(response.Body)
			Expect(err).NotTo(HaveOccurred())
			return fmt.Sprint(response.StatusCode, " ", strings.Contains(string(body), "/searches/"+namespace))
		}
		for _, host := range []string{"127.0.0.1:" + port, "LocalHost:1", "[::1]:" + port} {
			Expect(ask("GET", host, "/")).To(Equal("200 true"), host)
		}
		for _, host := range []string{"foreign.test:" + port, "localhost.foreign.test", "127.0.0.1.foreign.test:" + port} {
			Expect(ask("GET", host, "/")).To(Equal("403 false"), host)
		}
		for _, method := range []string{"POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
			Expect(ask(method, "localhost", "/")).To(Equal("405 false"), method)
		}
		search := "/searches/" + namespace + "/search"
		for path, want := range map[string]string{
			"/nothing": "404", search + "/trials/99": "404", "/compare": "400", "/compare?of=" + namespace: "400",
			search + "/compare?" + strings.Repeat("of=0&", 11): "400",
		} {
			Expect(ask("GET", "localhost", path)).To(HavePrefix(want), path)
		}
		for _, cookie = range []string{"", "guess", token[1:]} {
			for _, path := range []string{"/", "/?token=", "/?token=guess", search, search + "/trials/0/log", search + "/curves"} {
				Expect(ask("GET", "localhost", path)).To(Equal("403 false"), path)
			}
		}
		Expect(ask("GET", "localhost", "/?token="+token)).To(Equal("200 true"))

		second := startKubectl(dir, "optjob", "ui", "--port", port)
		Eventually(second).Should(gexec.Exit(2))
		Expect(second.Err).To(gbytes.Say("cannot listen on port " + port + ".*in use.*--port"))
		Eventually(server.Interrupt()).Should(gexec.Exit(0))
	})

	It("has the user's own rights, and says which are missing", func() {
		Expect(newJob().create().ending()).To(HavePrefix("Complete/"))
		k8s.kubectl("create", "serviceaccount", "reader", "-n", namespace)
		kubeconfig, err := k8s.ServiceAccountKubeconfig(ctx, namespace, "reader")
		Expect(err).NotTo(HaveOccurred())
		grant := func(verb, resources string) {
			name := fmt.Sprint(verb[:3], len(resources))
			k8s.kubectl("create", "role", name, "-n", namespace, "--verb", verb, "--resource", resources)
			k8s.kubectl("create", "rolebinding", name, "-n", namespace, "--role", name, "--serviceaccount", namespace+":reader")
		}
		serve("--kubeconfig", kubeconfig, "--context", "localcluster", "-n", namespace)
		open("/")
		shows("#notice", "You have no right to read these searches.")

		grant("get,list", "optimizationjobs")
		click("#trials td a")
		shows("#caveats", "Trial 0: You have no right to read the log.")
		grant("get", "jobs,pods/log")
		grant("list", "pods")
		Eventually(value(`String(all(".curves svg:not(.narrow) .end").length)`)).Should(Equal("1"))
	})

	It("says when the cluster or the command is gone, and goes on when it is back", func() {
		enter(startCluster())
		serve("-n", namespace)
		open("/")
		shows("#notice", "optjob is not installed there")
		Expect(k8s.Install(ctx, defaultInstall)).To(Succeed())
		newJob().create()
		shows("#trials", "Not started")

		Expect(k8s.RestartAPIServer(func() {
			shows("#notice", "Cannot reach the cluster at "+k8s.Config.Host)
			shows("#trials", "Not started")
		})).To(Succeed())
		Eventually(texts("#notice")).Should(Equal([]string{""}))

		Eventually(server.Interrupt()).Should(gexec.Exit(0))
		shows("#notice", "kubectl optjob ui has stopped.")
		newJob().named("later").create()
		serve("-n", namespace, "--port", address[strings.LastIndex(address, ":")+1:])
		shows("#notice", "Open the address that kubectl optjob ui has printed")
		Expect(value(`fetch("/?token=` + token + `").then(() => "")`)()).To(BeEmpty())
		shows("#trials", "later")
		Expect(texts("#notice")()).To(Equal([]string{""}))
	})

	It("reads the kubeconfig again when the cluster has moved, and keeps to its context", func() {
		newJob().create()
		path := k8s.writeKubeconfig(GinkgoT().TempDir())
		config, err := clientcmd.LoadFromFile(path)
		Expect(err).NotTo(HaveOccurred())
		cluster := config.Clusters[config.Contexts[config.CurrentContext].Cluster]
		former := httptest.NewServer(nil)
		former.Close()
		present := cluster.Server
		cluster.Server = "https://" + former.Listener.Addr().String()
		Expect(clientcmd.WriteToFile(*config, path)).To(Succeed())
		serve("--kubeconfig", path, "--context", "")
		open("/")
		shows("#notice", "Cannot reach the cluster at "+cluster.Server)

		cluster.Server, config.CurrentContext = present, "another"
		Expect(clientcmd.WriteToFile(*config, path)).To(Succeed())
		shows("#trials", "search")
	})

	It("draws curves by the steps that are printed, and shows a value on pointing", func() {
		j := newJob().grid(choices("x", "1", "5", "10")).trials(3, 3).
			running(`x=$KUBEFLOW_TRAINER_OPT_x; for step in $(seq 0 $x 20); do echo "step=$step loss=$((40 - step)).123456789"; done`).create()
		Expect(j.ending()).To(HavePrefix("Complete/"))
		serve("-n", namespace)
		open("/searches/" + namespace + "/search/compare?of=0&of=1&of=2")
		Eventually(curves).Should(Equal("0:21 1:5 2:3"))
		Expect(value(`String(new Set(all(".curves svg:not(.narrow) .curve").map(p => JSON.stringify(p.getBoundingClientRect()))).size)`)()).To(Equal("1"))
		browser.Mouse(GinkgoTB(), `all(".curves .curve")[0]`, "mouseMoved")
		Expect(texts("#tip:not([hidden]) > *")()).To(HaveExactElements("", HavePrefix("search-"), "step", "10", "loss", "30.1235"))
	})

	It("names a failed init container and a killed trial, and shows the init container's log", func() {
		j := newJob().trials(2, 2).running(`echo loss=1; kill -KILL $$$$`).with(func(s *jobSpec) { s.MaxFailedTrials = new(int32(2)) })
		j.Spec.JobTemplate.Spec.BackoffLimit = new(int32(0))
		j.pod().InitContainers = []corev1.Container{{Name: "fetch", Image: "unused", Command: shell(`[ $OPTJOB_TRIAL_INDEX = 1 ] || { echo no such bucket; exit 2; }`)}}
		Expect(j.create().ending()).To(HavePrefix("Failed/"))
		Expect(j.Status.Trials).To(HaveExactElements(
			HaveField("Message", "init container fetch: no such bucket"), HaveField("Message", "container main was killed by SIGKILL")))
		serve("-n", namespace)
		open("/searches/" + namespace + "/search/trials/0")
		shows("#log", "Init container fetch has failed. This is its log.")
		shows("#lines", "no such bucket")

		logs := startKubectl(dir, "optjob", "logs", "search", "0", "-n", namespace)
		Eventually(logs).Should(gexec.Exit(0))
		Expect(string(logs.Out.Contents())).To(Equal("no such bucket\n"))
		Expect(logs.Err).To(gbytes.Say("init container fetch has failed"))
	})
})
