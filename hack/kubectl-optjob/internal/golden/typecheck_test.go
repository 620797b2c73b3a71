package golden_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/restmapper"
)

// The controller manager runs this same checker, on the schemas that the server publishes, to fill status.typeChecking.
var _ = It("type-checks every policy without a warning", func() {
	client, err := kubernetes.NewForConfig(controlPlane.Config)
	Expect(err).NotTo(HaveOccurred())
	checker := validating.TypeChecker{
		SchemaResolver: &resolver.ClientDiscoveryResolver{Discovery: client.Discovery()},
		RestMapper:     restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(client.Discovery())),
	}
	policies, err := client.AdmissionregistrationV1().ValidatingAdmissionPolicies().List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=optjob"})
	Expect(err).NotTo(HaveOccurred())
	Expect(policies.Items).NotTo(BeEmpty())

	for _, policy := range policies.Items {
		// It skips a subresource, whose object has the type of the whole.
		resources := policy.Spec.MatchConstraints.ResourceRules[0].Resources
		resources[0] = strings.TrimSuffix(resources[0], "/status")
		// The checker passes whatever it finds no schema for, so first it must catch a mistake in this very policy.
		variables := []string{"object"}
		if policy.Spec.ParamKind != nil {
			variables = append(variables, "params")
		}
		for _, variable := range variables {
			broken := policy.DeepCopy()
			broken.Spec.Validations = []admissionv1.Validation{{Expression: variable + ".spec.misspelt == 1"}}
			Eventually(checker.Check).WithArguments(broken).
				Should(ContainElement(HaveField("Warning", ContainSubstring("undefined field 'misspelt'"))), policy.Name)
		}
		// It reports on validations only, so each variable and condition stands as one too.
		for _, variable := range policy.Spec.Variables {
			policy.Spec.Validations = append(policy.Spec.Validations, admissionv1.Validation{Expression: "size([" + variable.Expression + "]) == 1"})
		}
		for _, condition := range policy.Spec.MatchConditions {
			policy.Spec.Validations = append(policy.Spec.Validations, admissionv1.Validation{Expression: condition.Expression})
		}
		Expect(checker.Check(&policy)).To(BeEmpty(), policy.Name)
	}
})
