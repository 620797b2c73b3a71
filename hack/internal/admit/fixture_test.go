package admit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/optjob/optjob/hack/internal/admit"
)

type (
	objects  = []*unstructured.Unstructured
	findings = []admit.Finding
)

const widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "self.metadata.name != 'root'"}]
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - {rule: self.size <= 10, fieldPath: .size, messageExpression: "'%d is too much'.format([self.size]) // why"}
                - {rule: self.size != 13, messageExpression: "'%d is too much'.format([self.size])"}
                - {rule: self.size != 7, message: fallback, messageExpression: self.color + self.number}
                - {rule: self.size != 8, message: blank, messageExpression: "' '"}
              properties:
                size: {type: integer, default: 1}
                color:
                  type: string
                  maxLength: 8
                  default: red
                  x-kubernetes-validations: [{rule: "self == oldSelf.orValue(self)", optionalOldSelf: true, message: immutable}]
                number:
                  type: string
                  maxLength: 8
                  x-kubernetes-validations: [{rule: int(self) > 0, message: positive}]
                parts:
                  type: array
                  maxItems: 5
                  items:
                    type: integer
                    x-kubernetes-validations: [{rule: self != 0, reason: FieldValueDuplicate}]
                texts:
                  type: array
                  maxItems: 20
                  items:
                    type: string
                    maxLength: 20000
                    x-kubernetes-validations: [{rule: "self.matches('^a*$') && self.matches('^a*$') && self.matches('^a*$')"}]
            status:
              type: object
              properties:
                size:
                  type: integer
                  x-kubernetes-validations: [{rule: self >= oldSelf, message: only grows}]
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {size: {type: integer, default: 2}}}
    - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
`

const limits = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: limitz.example.com}
spec:
  group: example.com
  names: {kind: Limit, plural: limitz}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {max: {type: integer, default: 3}}}}
`

const (
	widgetRule = "widgets.example.com/v1/"
	onWidgets  = `matchConstraints: {resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: ["*"]}]}, `
	deny       = "validationActions: [Deny]"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same(t *testing.T, got, want any, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func object(text string) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), &o.Object); err != nil {
		panic(err)
	}
	return o
}

// widget returns a Widget named w, with the given top-level fields in place of its own.
func widget(fields string) *unstructured.Unstructured {
	o := object(`{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {}}`)
	for key, value := range object("{" + fields + "}").Object {
		o.Object[key] = value
	}
	return o
}

func scale(replicas int) *unstructured.Unstructured {
	return object(fmt.Sprintf(`{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: w}, spec: {replicas: %d}}`, replicas))
}

// bound returns the CRDs, and a policy named p with its binding.
func bound(policySpec, bindingSpec string) objects {
	const head = `{apiVersion: admissionregistration.k8s.io/v1, metadata: {name: p}, kind: ValidatingAdmissionPolicy`
	return objects{
		object(widgets), object(limits),
		object(head + ", spec: {" + policySpec + "}}"),
		object(head + "Binding, spec: {policyName: p, " + bindingSpec + "}}"),
	}
}

// outcome is an expected result. Its messages need only be part of the real ones.
type outcome struct{ denials, warnings, errors, audits findings }

func (want outcome) check(t *testing.T, got admit.Result) {
	t.Helper()
	verdict := admit.Admitted
	if len(want.errors) > 0 {
		verdict = admit.Errored
	} else if len(want.denials) > 0 {
		verdict = admit.Denied
	}
	same(t, got.Verdict, verdict)
	compare := func(got, want findings) {
		t.Helper()
		for i := range min(len(got), len(want)) {
			if strings.Contains(got[i].Message, want[i].Message) {
				got[i].Message = want[i].Message
			}
			// A validation's ID starts with its policy, and a CRD rule's with a path.
			if policy, _, _ := strings.Cut(want[i].Rule, "#"); policy != "" && !strings.Contains(policy, "/") && verdict != admit.Errored {
				want[i].Policy = policy
			}
		}
		same(t, got, want)
	}
	compare(got.Denials, want.denials)
	compare(got.Warnings, want.warnings)
	compare(got.Errors, want.errors)
	compare(got.Audits, want.audits)
}

func one(field, message, rule string) findings {
	return findings{{Field: field, Message: message, Rule: rule}}
}
