package controlplane

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Install applies a kustomization on the server side, and returns once its CRDs are served and its
// admission policies are in force.
func (cp *ControlPlane) Install(ctx context.Context, kustomizeDir string) error {
	if err := cp.apply(ctx, "--kustomize", kustomizeDir); err != nil {
		return err
	}
	return cp.awaitPolicies(ctx)
}

// InstallTrainer installs the TrainJob and JobSet CRDs from their Go modules, but not Trainer's
// OptimizationJob CRD. The working directory must be inside this module.
func (cp *ControlPlane) InstallTrainer(ctx context.Context) error {
	trainer, err := TrainerDir(ctx)
	if err != nil {
		return err
	}
	jobSet, err := moduleDir(ctx, "sigs.k8s.io/jobset")
	if err != nil {
		return err
	}
	return cp.apply(ctx,
		"--filename", filepath.Join(jobSet, "config/components/crd/bases/jobset.x-k8s.io_jobsets.yaml"),
		"--filename", filepath.Join(trainer, "manifests/base/crds/trainer.kubeflow.org_trainjobs.yaml"))
}

// TrainerDir returns the directory of Kubeflow Trainer's Go module, at the version in go.mod.
// The working directory must be inside this module.
func TrainerDir(ctx context.Context) (string, error) {
	return moduleDir(ctx, "github.com/kubeflow/trainer/v2")
}

func moduleDir(ctx context.Context, path string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", path)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go mod download %s: %w\n%s%s", path, err, out, &stderr)
	}
	var module struct{ Dir string }
	err = json.Unmarshal(out, &module)
	return module.Dir, err
}

func (cp *ControlPlane) apply(ctx context.Context, source ...string) error {
	args := append([]string{"apply", "--server-side"}, source...)
	if out, err := cp.Kubectl(ctx, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return await(ctx, "CRDs", func(ctx context.Context) error {
		var crds apiextensionsv1.CustomResourceDefinitionList
		if err := cp.client.List(ctx, &crds); err != nil {
			return err
		}
		for _, crd := range crds.Items {
			if !apihelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established) {
				return fmt.Errorf("%s is not established", crd.Name)
			}
			// Discovery lags behind the condition.
			if _, err := cp.client.RESTMapper().RESTMapping(schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}); err != nil {
				return err
			}
		}
		return nil
	})
}

// awaitPolicies adds a policy of its own and waits until that one refuses something. The server shows no
// sign of having loaded a policy, but it loads them in order.
func (cp *ControlPlane) awaitPolicies(ctx context.Context) (err error) {
	var bindings admissionv1.ValidatingAdmissionPolicyBindingList
	if err := cp.client.List(ctx, &bindings); err != nil || len(bindings.Items) == 0 {
		return err
	}
	name := "probe-" + rand.String(8)
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{Name: name}}
	policy.Spec.Validations = []admissionv1.Validation{{Expression: "false"}}
	policy.Spec.MatchConstraints = &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{{
		ResourceNames: []string{name},
		RuleWithOperations: admissionv1.RuleWithOperations{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
		},
	}}}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: metav1.ObjectMeta{Name: name}}
	binding.Spec.PolicyName = name
	binding.Spec.ValidationActions = []admissionv1.ValidationAction{admissionv1.Deny}
	for _, object := range []client.Object{policy, binding} {
		if err := cp.client.Create(ctx, object); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, cp.client.Delete(ctx, object)) }()
	}
	return await(ctx, "admission policies", func(ctx context.Context) error {
		probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}}
		switch err := cp.client.Create(ctx, probe, client.DryRunAll); {
		case err == nil:
			return errors.New("not yet in force")
		case strings.Contains(err.Error(), "ValidatingAdmissionPolicy '"+name):
			return nil
		default:
			return err
		}
	})
}
