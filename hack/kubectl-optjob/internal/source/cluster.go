// Package source gets the job that a command is about, from a cluster or from a saved object.
package source

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	typed "github.com/optjob/optjob/api/client/clientset/versioned/typed/api/v1alpha1"
	api "github.com/optjob/optjob/api/v1alpha1"
)

// Connect returns the cluster and the namespace that kubectl's flags select.
func Connect(flags *genericclioptions.ConfigFlags) (config *rest.Config, namespace string, err error) {
	kubeconfig := flags.ToRawKubeConfigLoader()
	// kubectl would fall back on localhost:8080.
	if raw, err := kubeconfig.RawConfig(); err == nil && len(raw.Clusters) == 0 && os.Getenv("KUBERNETES_SERVICE_HOST") == "" &&
		(flags.APIServer == nil || *flags.APIServer == "") {
		return nil, "", errors.New("no cluster is configured; set KUBECONFIG or pass --kubeconfig")
	}
	if config, err = kubeconfig.ClientConfig(); err != nil {
		return nil, "", err
	}
	namespace, _, err = kubeconfig.Namespace()
	return config, namespace, err
}

// Cluster is one namespace of a cluster.
type Cluster struct {
	Config    *rest.Config
	Namespace string
	client    typed.OptimizationJobsGetter
	jobs      typed.OptimizationJobInterface
	logs      *logClients
}

// Open makes no request yet.
func Open(flags *genericclioptions.ConfigFlags) (*Cluster, error) {
	config, namespace, err := Connect(flags)
	if err != nil {
		return nil, err
	}
	// The default of 5 requests a second would hold up whoever reads many logs.
	config.QPS, config.Burst = 50, 100
	client, err := typed.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	logs, err := newLogClients(config)
	if err != nil {
		return nil, err
	}
	return (&Cluster{Config: config, client: client, logs: logs}).In(namespace), nil
}

// In returns another namespace of the cluster, or all of them for "".
func (c *Cluster) In(namespace string) *Cluster {
	return &Cluster{c.Config, namespace, c.client, c.client.OptimizationJobs(namespace), c.logs}
}

// Get reads a job.
func (c *Cluster) Get(ctx context.Context, name string) (*api.OptimizationJob, error) {
	job, err := c.jobs.Get(ctx, name, metav1.GetOptions{})
	switch {
	case isMissing(err):
		return nil, fmt.Errorf("there is no OptimizationJob %q in namespace %q", name, c.Namespace)
	case err != nil:
		return nil, c.explainRead(err)
	}
	return job, nil
}

// List reads all jobs.
func (c *Cluster) List(ctx context.Context) ([]api.OptimizationJob, error) {
	list, err := c.jobs.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, c.explainRead(err)
	}
	return list.Items, nil
}

func (c *Cluster) explainRead(err error) error {
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("the cluster at %s has no OptimizationJobs, because optjob is not installed there", c.Config.Host)
	}
	return c.Explain(err)
}

// isMissing tells the server's word that an object does not exist from a path that is not served.
func isMissing(err error) bool {
	return apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err)
}

// Jobs lists the names of the jobs.
func (c *Cluster) Jobs(ctx context.Context) ([]string, error) {
	return c.names(ctx, api.GroupVersion.WithResource("optimizationjobs"), c.Namespace)
}

// Namespaces lists the names of all namespaces.
func (c *Cluster) Namespaces(ctx context.Context) ([]string, error) {
	return c.names(ctx, schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}, "")
}

// names reads only metadata, since a history can be a megabyte.
func (c *Cluster) names(ctx context.Context, resource schema.GroupVersionResource, namespace string) ([]string, error) {
	client, err := metadata.NewForConfig(c.Config)
	if err != nil {
		return nil, err
	}
	list, err := client.Resource(resource).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	var names []string
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names, nil
}

// Explain turns the error of a request that got no answer into a sentence. It returns any other as it is.
func (c *Cluster) Explain(err error) error {
	request, unanswered := errors.AsType[*url.Error](err)
	if !unanswered {
		return err
	}
	cause := request.Err
	if dial, ok := errors.AsType[*net.OpError](cause); ok {
		cause = dial.Err
	}
	return fmt.Errorf("cannot reach the cluster at %s: %w", c.Config.Host, cause)
}
