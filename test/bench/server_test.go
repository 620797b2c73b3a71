package bench_test

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/workload"
	"github.com/optjob/optjob/hack/localcluster/controlplane"
)

func startServer(b *testing.B) *controlplane.ControlPlane {
	b.Helper()
	server, err := controlplane.Start(b.Context(), controlplane.Options{})
	must(b, err)
	b.Cleanup(func() { must(b, server.Stop()) })
	return server
}

// connect returns a client with no cache and no rate limit.
func connect(b *testing.B, config *rest.Config) client.WithWatch {
	b.Helper()
	scheme := runtime.NewScheme()
	must(b, errors.Join(api.AddToScheme(scheme), workload.AddToScheme(scheme), corev1.AddToScheme(scheme)))
	config = rest.CopyConfig(config)
	config.QPS = -1
	c, err := client.NewWithWatch(config, client.Options{Scheme: scheme})
	must(b, err)
	return c
}

// usage is what the API server has done so far, by its own metrics.
type usage struct {
	cpu time.Duration
	// writes includes dry runs, refused writes, Events and leases. It leaves out what
	// the benchmarks themselves do: creating jobs and finishing TrainJobs.
	writes, statusWrites int
	// requests counts those of any verb for jobs, children, pods and Events. timeouts counts those that were cut off.
	requests, timeouts int
}

var (
	cpuSeconds = regexp.MustCompile(`(?m)^process_cpu_seconds_total (\S+)`)
	writeCount = regexp.MustCompile(`(?m)^apiserver_request_total\{.*,resource="(\w*)",.*,subresource="/?(\w*)",verb="(POST|PUT|PATCH|APPLY|DELETE)".*\} (\S+)`)
)

func scrape(b *testing.B, server *controlplane.ControlPlane) (u usage) {
	b.Helper()
	metrics, err := server.Kubectl(b.Context(), "get", "--raw", "/metrics").Output()
	must(b, err)
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		must(b, err)
		return n
	}
	cpu, counts := cpuSeconds.FindSubmatch(metrics), writeCount.FindAllStringSubmatch(string(metrics), -1)
	if cpu == nil || counts == nil {
		b.Fatal("the API server does not report its processor time and its requests")
	}
	u.cpu = time.Duration(number(string(cpu[1])) * float64(time.Second))
	for _, match := range requestCount.FindAllSubmatch(metrics, -1) {
		u.requests += int(number(string(match[1])))
	}
	for _, match := range timeoutCount.FindAllSubmatch(metrics, -1) {
		u.timeouts += int(number(string(match[1])))
	}
	for _, match := range counts {
		switch request, n := strings.Join(match[1:4], "/"), int(number(match[4])); {
		case request == "optimizationjobs//POST", request == "trainjobs/status/PATCH":
		case strings.HasPrefix(request, "optimizationjobs/status/"):
			u.statusWrites += n
			fallthrough
		default:
			u.writes += n
		}
	}
	return u
}

func (u usage) since(before usage) usage {
	return usage{u.cpu - before.cpu, u.writes - before.writes, u.statusWrites - before.statusWrites, u.requests - before.requests, u.timeouts - before.timeouts}
}

var (
	requestCount = regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="(?:optimizationjobs|trainjobs|jobs|jobsets|pods|events)".*\} (\S+)$`)
	timeoutCount = regexp.MustCompile(`(?m)^apiserver_request_(?:total\{code="(?:429|504)"|terminations_total\{|post_timeout_total\{).*\} (\S+)$`)
	finished     = regexp.MustCompile(`\b(Complete|Failed)\b`)
)
