package conformance

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/optjob/optjob/hack/internal/admit"
)

// ClusterOptions configures NewCluster. With the zero value the cluster gets only reads and dry runs.
type ClusterOptions struct {
	// Namespace is where objects without one are tried. Empty means "default".
	Namespace string
	// ThrowawayNamespaces lets Store keep each case's old object, parameters and rights in a namespace of its own.
	// Without it, such cases are skipped.
	ThrowawayNamespaces bool
	// ReplaceCRD really replaces an installed CRD, whatever the policies say, so it is for a disposable server only.
	// Without it, a case whose old object is an edited CRD is skipped.
	ReplaceCRD func(context.Context, *unstructured.Unstructured) error
}

// Cluster runs cases against an API server by dry run. Call Store, Settle, Run for each case, and Close.
type Cluster struct {
	options ClusterOptions
	config  *rest.Config
	client  dynamic.Interface
	mapper  meta.RESTMapper
	// id tells what this run stores from all else.
	id     string
	stages map[*Case]*stage
	// installed holds the policies and bindings, once Store has read them.
	installed []*unstructured.Unstructured
}

// NewCluster reads which kinds the server has.
func NewCluster(config *rest.Config, options ClusterOptions) (*Cluster, error) {
	options.Namespace = cmp.Or(options.Namespace, metav1.NamespaceDefault)
	config = rest.CopyConfig(config)
	// The requests come one at a time, so client-side throttling would only add minutes.
	config.QPS = -1
	config.WarningHandlerWithContext = warningRecorder{}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	groups, err := restmapper.GetAPIGroupResources(server)
	if err != nil {
		return nil, err
	}
	return &Cluster{
		options: options, config: config, client: client, mapper: restmapper.NewDiscoveryRESTMapper(groups),
		id: "optjob-test-" + rand.String(8), stages: map[*Case]*stage{},
	}, nil
}

// Run makes the case's request by dry run and judges the answer.
func (k *Cluster) Run(ctx context.Context, c *Case) Outcome {
	result, err := k.answer(ctx, c)
	if err == nil && result.Verdict == admit.Admitted && result.Object == nil && c.Expect.Object != nil && !c.deletes {
		err = skip("the name is taken, so the server does not show the object; use another namespace")
	}
	if err != nil {
		return c.notRun(err)
	}
	// Kubernetes warns of much that no policy has a say in, such as Pod Security or a deprecated field.
	if c.Expect.Verdict == Admit {
		result.Warnings = slices.DeleteFunc(result.Warnings, func(f admit.Finding) bool { return f.Policy == "" })
	}
	return c.Judge(result)
}

func (k *Cluster) answer(ctx context.Context, c *Case) (admit.Result, error) {
	if c.Expect.needsAuditLog() {
		return admit.Result{}, errNoAuditLog
	}
	if s := k.stages[c]; s != nil {
		return k.answerStaged(ctx, c, s)
	}
	mapping, err := k.mapping(c)
	switch {
	case err != nil:
		return admit.Result{}, err
	case c.needsStorage():
		return admit.Result{}, skip("an old object, parameters or a user's rights would have to be stored")
	case c.usesInstalledCRD():
		return k.answerOnCRD(ctx, c)
	}
	_, object, err := c.objects(c.base)
	if err != nil {
		return admit.Result{}, err
	}
	resource := k.client.Resource(mapping.Resource)
	if mapping.Scope != meta.RESTScopeNamespace {
		return dryRun(ctx, resource, nil, object, "")
	}
	return dryRun(ctx, resource.Namespace(cmp.Or(object.GetNamespace(), k.options.Namespace)), nil, object, "")
}

func (k *Cluster) mapping(c *Case) (*meta.RESTMapping, error) {
	if c.needsQuota() {
		if _, err := k.mapper.RESTMapping(quotaKind); meta.IsNoMatchError(err) {
			return nil, errNoQuota
		}
	}
	return k.mapper.RESTMapping(kindOf(c.base), c.base.GroupVersionKind().Version)
}

func (k *Cluster) answerStaged(ctx context.Context, c *Case, s *stage) (admit.Result, error) {
	if s.err != nil {
		return admit.Result{}, s.err
	}
	client := k.client
	if c.user != nil {
		config := rest.CopyConfig(k.config)
		config.Impersonate = rest.ImpersonationConfig{UserName: c.user.Name, Groups: append(slices.Clone(c.user.Groups), s.namespace)}
		var err error
		if client, err = dynamic.NewForConfig(config); err != nil {
			return admit.Result{}, err
		}
	}
	result, err := dryRun(ctx, client.Resource(s.resource).Namespace(s.namespace), s.old, s.object, c.subresource)
	// The answer must read as if the case had run in the namespace that it names.
	for _, findings := range [][]admit.Finding{result.Denials, result.Warnings} {
		for i := range findings {
			findings[i].Message = strings.ReplaceAll(findings[i].Message, s.namespace, s.standsFor)
		}
	}
	if result.Object != nil {
		result.Object.SetNamespace(s.standsFor)
		if s.parked {
			setManager(result.Object, s.manager)
		}
	}
	return result, err
}

func (k *Cluster) answerOnCRD(ctx context.Context, c *Case) (result admit.Result, err error) {
	crds := k.client.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	installed, err := crds.Get(ctx, c.base.GetName(), metav1.GetOptions{})
	if err != nil {
		return result, err
	}
	// Without a version, the objects below can replace whichever one is current.
	version := installed.GetResourceVersion()
	installed.SetResourceVersion("")
	old, object, err := c.objects(installed)
	if err != nil {
		return result, err
	}
	if old != nil && !reflect.DeepEqual(old, installed) {
		if k.options.ReplaceCRD == nil {
			return result, skip("the installed CRD would have to be changed")
		}
		if err := k.options.ReplaceCRD(ctx, old); err != nil {
			return result, err
		}
		defer func() { err = errors.Join(err, k.options.ReplaceCRD(ctx, installed)) }()
		if old, err = crds.Get(ctx, old.GetName(), metav1.GetOptions{}); err != nil {
			return result, err
		}
	} else if old != nil {
		old.SetResourceVersion(version)
	}
	return dryRun(ctx, crds, old, object, "")
}
