package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

const (
	// runLabel marks a throwaway namespace. Its value is the run's ID.
	runLabel = "trainer.kubeflow.org/conformance-run"
	// nobody is the spec.managedBy of each stored job, so that no controller runs it.
	nobody = "trainer.kubeflow.org/conformance-test"

	pollInterval = 50 * time.Millisecond
	// propagation bounds the wait for the server to see stored rights and parameters.
	propagation = 15 * time.Second
)

var namespaces = corev1.SchemeGroupVersion.WithResource("namespaces")

// stage is what is stored for one case.
type stage struct {
	// namespace is also the name of the group that holds the user's rights, so that no real user gains any.
	namespace, standsFor string
	resource             schema.GroupVersionResource
	old, object          *unstructured.Unstructured
	// parked says that nobody has replaced manager in the object's spec.managedBy.
	parked  bool
	manager string
	// err is why the case cannot run.
	err error
}

func (c *Case) needsStorage() bool {
	return c.user != nil || c.parameters != nil || c.old != nil && !c.usesInstalledCRD()
}

// Store keeps what the cases need in throwaway namespaces, if the options allow it. A case whose old object a policy
// refuses is skipped, so on a server of your own, install the policies after this call. The error says that the run
// cannot go on; what is wrong with one case shows in its outcome.
func (k *Cluster) Store(ctx context.Context, cases []*Case) error {
	if !k.options.ThrowawayNamespaces {
		return nil
	}
	if err := k.readPolicies(ctx); err != nil {
		return fmt.Errorf("reading the cluster's policies: %w", err)
	}
	// Settle depends on this order.
	admitting, others := partition(cases)
	for _, c := range slices.Concat(admitting, others) {
		if !c.needsStorage() || c.Expect.needsAuditLog() {
			continue
		}
		s := &stage{namespace: fmt.Sprintf("%s-%d", k.id, len(k.stages))}
		k.stages[c] = s
		if s.err = k.plan(c, s); s.err != nil {
			continue
		}
		namespace, err := k.standIn(ctx, c, s)
		if err == nil {
			err = k.createNamespace(ctx, s.namespace, namespace)
		}
		if err != nil {
			return fmt.Errorf("creating a throwaway namespace: %w", err)
		}
		s.err = k.fill(ctx, c, s, namespace)
	}
	return ctx.Err()
}

func partition(cases []*Case) (admitting, others []*Case) {
	for _, c := range cases {
		if c.Expect.Verdict == Admit {
			admitting = append(admitting, c)
		} else {
			others = append(others, c)
		}
	}
	return admitting, others
}

// plan works out the case's request, and stores nothing.
func (k *Cluster) plan(c *Case, s *stage) error {
	mapping, err := k.mapping(c)
	if err != nil {
		return err
	}
	s.resource = mapping.Resource
	for _, object := range append([]*unstructured.Unstructured{c.base}, c.parameters...) {
		mapping, err := k.mapper.RESTMapping(kindOf(object))
		if err != nil {
			return err
		}
		if mapping.Scope != meta.RESTScopeNamespace && (object == c.base || kindOf(object) != namespaceKind) {
			return skip("something outside a namespace would have to be stored")
		}
	}
	if s.old, s.object, err = c.objects(c.base); err != nil {
		return err
	}
	s.standsFor = cmp.Or(cmp.Or(s.old, s.object).GetNamespace(), k.options.Namespace)
	if err := k.canStandIn(c, s); err != nil || s.object == nil {
		return err
	}
	s.object.SetNamespace(s.namespace)
	// The stored job will be managed by nobody. A request that leaves the manager alone must follow it.
	if s.old != nil && kindOf(s.object) == jobKind && specText(s.object, "managedBy") == specText(s.old, "managedBy") {
		s.parked, s.manager = true, specText(s.object, "managedBy")
		setManager(s.object, nobody)
	}
	return nil
}

func setManager(job *unstructured.Unstructured, manager string) {
	if spec, ok := job.Object["spec"].(map[string]any); ok {
		spec["managedBy"] = manager
		if manager == "" {
			delete(spec, "managedBy")
		}
	}
}

// fill stores the old object while neither the parameters nor, if they are in its way, the namespace's labels are in force.
func (k *Cluster) fill(ctx context.Context, c *Case, s *stage, namespace *unstructured.Unstructured) error {
	storeParameters := sync.OnceValue(func() error {
		for i, parameter := range c.parameters {
			if kindOf(parameter) == namespaceKind {
				continue
			}
			if _, err := k.store(ctx, s.namespace, parameter); err != nil {
				return fmt.Errorf("parameters[%d]: %w", i, err)
			}
		}
		return nil
	})
	if s.old != nil {
		stored, err := k.store(ctx, s.namespace, s.old)
		if refusedByPolicy(err) {
			stored, err = k.storeBeforeLabels(ctx, s, namespace)
		}
		// A binding may refuse everything until it has a parameter.
		if lacksParameter(err) && c.parameters != nil {
			if err := storeParameters(); err != nil {
				return err
			}
			_ = wait.PollUntilContextTimeout(ctx, pollInterval, propagation, true, func(context.Context) (bool, error) {
				stored, err = k.store(ctx, s.namespace, s.old)
				return !lacksParameter(err), nil
			})
		}
		if refusedByPolicy(err) {
			return skip("a policy refuses to store the old object")
		} else if err != nil {
			return fmt.Errorf("old: %w", err)
		}
		s.old = stored
	}
	if err := storeParameters(); err != nil {
		return err
	}
	if c.user != nil {
		if err := k.grant(ctx, s.namespace, c.rights(s.resource.GroupResource())); err != nil {
			return fmt.Errorf("user: %w", err)
		}
	}
	return nil
}

func refusedByPolicy(err error) bool { return err != nil && policyDenial.MatchString(err.Error()) }

func lacksParameter(err error) bool {
	return err != nil && strings.HasSuffix(err.Error(), parameterNotFound)
}

func (k *Cluster) store(ctx context.Context, namespace string, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	mapping, err := k.mapper.RESTMapping(kindOf(object), object.GroupVersionKind().Version)
	if err != nil {
		return nil, err
	}
	object = parked(object, namespace)
	resource := k.client.Resource(mapping.Resource).Namespace(namespace)
	// Strict validation also stops a job from being stored under a CRD that would prune managedBy.
	created, err := resource.Create(ctx, object, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
	if err != nil {
		return nil, err
	}
	if next := withStatus(created, object); next != nil {
		return resource.UpdateStatus(ctx, next, metav1.UpdateOptions{FieldValidation: metav1.FieldValidationStrict})
	}
	return created, nil
}

// parked returns a copy of an object for a throwaway namespace.
func parked(object *unstructured.Unstructured, namespace string) *unstructured.Unstructured {
	object = object.DeepCopy()
	object.SetNamespace(namespace)
	if kindOf(object) == jobKind {
		setManager(object, nobody)
	}
	return object
}

// grant gives the rights to the group that is named after the namespace, and waits until they are in force.
func (k *Cluster) grant(ctx context.Context, namespace string, rights []right) error {
	client, err := kubernetes.NewForConfig(k.config)
	if err != nil {
		return err
	}
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: "requester"}}
	for _, r := range rights {
		role.Rules = append(role.Rules, rbacv1.PolicyRule{
			Verbs: []string{r.verb}, APIGroups: []string{r.group}, Resources: []string{path.Join(r.resource, r.subresource)},
		})
	}
	if _, err := client.RbacV1().Roles(namespace).Create(ctx, role, metav1.CreateOptions{}); err != nil {
		return err
	}
	binding := &rbacv1.RoleBinding{
		ObjectMeta: role.ObjectMeta,
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: namespace}},
	}
	if _, err := client.RbacV1().RoleBindings(namespace).Create(ctx, binding, metav1.CreateOptions{}); err != nil {
		return err
	}
	// One Role holds all the rights, so one of them stands for the rest.
	r := rights[0]
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		Groups: []string{namespace},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: namespace, Verb: r.verb, Group: r.group, Resource: r.resource, Subresource: r.subresource,
		},
	}}
	return wait.PollUntilContextTimeout(ctx, pollInterval, propagation, true, func(ctx context.Context) (bool, error) {
		answer, err := client.AuthorizationV1().SubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
		return err == nil && answer.Status.Allowed, err
	})
}

// Settle waits until the policies see the stored parameters. The server gives no sign of that but its answers, and a
// case that expects admission passes all the better without them. So those cases' parameters were stored first, and
// this waits for the others: a watch delivers in order. A case that never passes is left for Run to report.
func (k *Cluster) Settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, propagation)
	defer cancel()
	for c, s := range k.stages {
		if c.parameters != nil && c.Expect.Verdict != Admit && s.err == nil {
			_ = wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
				return k.Run(ctx, c).Passed(), nil
			})
		}
	}
}

// Close deletes the throwaway namespaces, even after ctx has been cancelled. The cluster then empties them.
func (k *Cluster) Close(ctx context.Context) error {
	if len(k.stages) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
	defer cancel()
	selector := runLabel + "=" + k.id
	made, err := k.client.Resource(namespaces).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err == nil {
		for _, namespace := range made.Items {
			if failure := k.client.Resource(namespaces).Delete(ctx, namespace.GetName(), metav1.DeleteOptions{}); !apierrors.IsNotFound(failure) {
				err = cmp.Or(err, failure)
			}
		}
	}
	if err != nil {
		return errors.Join(err, fmt.Errorf("remove what is left with: kubectl delete namespaces -l %s", selector))
	}
	return nil
}
