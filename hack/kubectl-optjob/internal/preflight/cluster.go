package preflight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const queueLabel = "kueue.x-k8s.io/queue-name"

var (
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	accountKind   = schema.GroupKind{Kind: "ServiceAccount"}
	queueKind     = schema.GroupKind{Group: "kueue.x-k8s.io", Kind: "LocalQueue"}

	// policyMessage matches a refusal or a warning of a policy that starts with its field.
	policyMessage = regexp.MustCompile(`(?s)ValidatingAdmissionPolicy '.*?' with binding '.*?'(?: denied request)?: ((?:spec|metadata)(?:\.[\w/-]+|\[.*?\])*): (.*)`)
	unknownField  = regexp.MustCompile(`^unknown field "(.*)"$`)
)

// Cluster sends only reads, dry runs and questions about its own rights, so it stores nothing.
type Cluster struct {
	client client.Client
	// Applied returns an object that is to be applied with the job, and so need not exist yet, or nil.
	Applied func(kind schema.GroupKind, namespace, name string) *unstructured.Unstructured
}

// Config says how to reach a cluster.
type Config = rest.Config

// Connect does not reach the server yet.
func Connect(config *rest.Config) (*Cluster, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.WarningHandlerWithContext = -1, warningCollector{}
	c, err := client.New(config, client.Options{DryRun: new(true), FieldOwner: "kubectl"})
	return &Cluster{client: c}, err
}

// warningCollector appends the server's warnings to the list in a request's context.
type warningCollector struct{}

func (key warningCollector) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if list, ok := ctx.Value(key).(*[]string); ok {
		*list = append(*list, text)
	}
}

// inquiry gathers the answers about one object of the input.
type inquiry struct {
	*Cluster
	findings []Finding
	// err is why the cluster could not be asked.
	err error
}

// Check asks about an object as it is written and, unless trial is nil, about its first trial.
func (c *Cluster) Check(ctx context.Context, written *unstructured.Unstructured, trial *Trial) ([]Finding, error) {
	q := &inquiry{Cluster: c}
	object := subject{Unstructured: written.DeepCopy(), about: "this " + written.GetKind(), locate: func(path string) string { return path }}
	object.SetResourceVersion("")
	object.SetUID("")
	object.SetManagedFields(nil)
	if !q.dryRun(ctx, object, true) || trial == nil {
		return q.findings, q.err
	}

	if queue := trial.child.GetLabels()[queueLabel]; queue != "" {
		q.lookUp(ctx, queueKind, written.GetNamespace(), queue, trial.child.locate("metadata.labels["+queueLabel+"]"))
	}
	pods, named := trial.pods, true
	if trial.job.Spec.TrainJobTemplate != nil {
		pods, named = q.runtimePods(ctx, trial)
	}
	if trial.child.GetKind() == "Pod" {
		q.checkAccount(ctx, trial.child)
	}
	// Kubernetes says the same of the pods as of their template.
	if named && q.dryRun(ctx, trial.child, false) {
		for _, pod := range pods {
			q.checkAccount(ctx, pod)
			q.dryRun(ctx, pod, false)
		}
	}
	return q.findings, q.err
}

// checkAccount takes an account that does not exist yet out of the pod, so that the server judges the rest.
func (q *inquiry) checkAccount(ctx context.Context, pod subject) {
	for _, field := range []string{"serviceAccountName", "serviceAccount"} {
		if name, _ := valueAt(pod.Object, "spec", field).(string); name != "" {
			if account, missing := q.lookUp(ctx, accountKind, pod.GetNamespace(), name, pod.locate("spec."+field)); missing || account != nil && account.GetUID() == "" {
				unstructured.RemoveNestedField(pod.Object, "spec", field)
			}
		}
	}
}

// lookUp returns an object that a field names, unless it is missing or may not be read.
func (q *inquiry) lookUp(ctx context.Context, kind schema.GroupKind, namespace, name, field string) (object *unstructured.Unstructured, missing bool) {
	if applied := q.Applied(kind, namespace, name); applied != nil {
		return applied, false
	}
	object = &unstructured.Unstructured{}
	mapping, err := q.client.RESTMapper().RESTMapping(kind)
	if err == nil {
		object.SetGroupVersionKind(mapping.GroupVersionKind)
		err = q.client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object)
	}
	finding := Finding{Field: field}
	switch {
	case err == nil:
		return object, false
	case meta.IsNoMatchError(err):
		// Without Kueue, its label does nothing.
		finding.Message, finding.Warning = fmt.Sprintf("the cluster has no kind %s; install its operator", kind), kind == queueKind
	case apierrors.IsNotFound(err), strings.Contains(err.Error(), "invalid resource name"):
		finding.Message = strings.Replace(fmt.Sprintf("there is no %s %s in namespace %s; create it, or correct the name", kind.Kind, name, namespace), " in namespace ;", ";", 1)
	case apierrors.IsForbidden(err):
		finding.Message, finding.Warning = fmt.Sprintf("not checked, since you may not get %s", mapping.Resource.GroupResource()), true
	default:
		q.err = cmp.Or(q.err, err)
		return nil, false
	}
	q.findings = append(q.findings, finding)
	return nil, !finding.Warning
}

// dryRun reports whether there is any use in going on. Of an object that exists, it tries an update only if asked to.
func (q *inquiry) dryRun(ctx context.Context, s subject, update bool) bool {
	var warnings []string
	listening, verb := context.WithValue(ctx, warningCollector{}, &warnings), "create"
	err := q.client.Create(listening, s.DeepCopy())
	// The server finds a name taken only after all else has passed.
	if apierrors.IsAlreadyExists(err) {
		if err = nil; update {
			warnings, verb = nil, "patch"
			err = q.client.Apply(listening, client.ApplyConfigurationFromUnstructured(s.DeepCopy()), client.ForceOwnership)
		}
	}
	for _, text := range warnings {
		finding := s.finding("", "Kubernetes warns of %s: %s", s.about, text)
		if match := policyMessage.FindStringSubmatch(text); match != nil {
			finding = s.finding(match[1], "%s", match[2])
		} else if match := unknownField.FindStringSubmatch(text); match != nil {
			finding = s.finding(match[1], "unknown field, which the cluster would drop")
		}
		// The pod's own refusal or warning says it better.
		if finding.Warning = true; s.GetKind() == "Pod" || !strings.Contains(text, "would violate PodSecurity") {
			q.findings = append(q.findings, finding)
		}
	}
	return err == nil || q.explain(ctx, s, verb, err)
}

func (q *inquiry) explain(ctx context.Context, s subject, verb string, err error) (goOn bool) {
	unchecked := func(why string, args ...any) {
		finding := s.finding("", "%s was not checked, since %s", s.about, fmt.Sprintf(why, args...))
		finding.Warning = true
		q.findings = append(q.findings, finding)
	}
	refusal, fromServer := errors.AsType[*apierrors.StatusError](err)
	switch {
	case meta.IsNoMatchError(err):
		finding := s.finding("kind", "the cluster does not serve %s in %s; install its CRD and operator", s.GetKind(), s.GetAPIVersion())
		q.findings = append(q.findings, finding)
	case !fromServer || apierrors.IsUnauthorized(err) || apierrors.IsTooManyRequests(err) || refusal.ErrStatus.Code > 500:
		q.err = cmp.Or(q.err, err)
	case apierrors.IsNotFound(err) && q.Applied(namespaceKind, "", s.GetNamespace()) != nil:
		unchecked("namespace %s does not exist yet", s.GetNamespace())
	case apierrors.IsForbidden(err) && !q.may(ctx, verb, s):
		unchecked("you may not %s a %s in namespace %s", verb, s.GetKind(), s.GetNamespace())
		return true
	default:
		q.findings = append(q.findings, s.refused(refusal)...)
	}
	return false
}

// may tells the authorizer's Forbidden from that of a quota, a policy or a webhook.
func (q *inquiry) may(ctx context.Context, verb string, s subject) bool {
	mapping, err := q.client.RESTMapper().RESTMapping(s.GroupVersionKind().GroupKind(), s.GroupVersionKind().Version)
	review := &authorizationv1.SelfSubjectAccessReview{}
	if err == nil {
		review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
			Verb: verb, Namespace: s.GetNamespace(), Group: mapping.Resource.Group, Resource: mapping.Resource.Resource,
		}
		err = q.client.Create(ctx, review)
	}
	return err != nil || review.Status.Allowed
}

func (s subject) refused(refusal *apierrors.StatusError) (findings []Finding) {
	status := refusal.ErrStatus
	if match := policyMessage.FindStringSubmatch(status.Message); match != nil {
		return []Finding{s.finding(match[1], "%s", match[2])}
	}
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			if cause.Field != "" && cause.Field != "<nil>" {
				findings = append(findings, s.finding(cause.Field, "Kubernetes refuses %s: %s", s.about, cause.Message))
			}
		}
	}
	if len(findings) > 0 {
		return findings
	}
	// Admission plugins name no field.
	message, field := strings.TrimPrefix(status.Message, fmt.Sprintf("pods %q is forbidden: ", s.GetName())), ""
	for word, path := range map[string]string{"RuntimeClass": "spec.runtimeClassName", "PriorityClass": "spec.priorityClassName", "violates PodSecurity": "spec"} {
		if s.GetKind() == "Pod" && strings.Contains(message, word) {
			field = path
		}
	}
	return []Finding{s.finding(field, "Kubernetes refuses %s: %s", s.about, message)}
}
