package admit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optjob/optjob/hack/internal/admit"
)

func TestDoubts(t *testing.T) {
	const (
		pod     = `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}`
		volume  = `{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}}`
		gadget  = `{apiVersion: example.com/v1, kind: Gadget, metadata: {name: a}}`
		plain   = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {}}`
		tooBig  = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 11}}`
		byTier  = `, matchResources: {namespaceSelector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}}`
		byName  = `, matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: other, tier: a}}}`
		webhook = `{apiVersion: admissionregistration.k8s.io/v1, kind: %sWebhookConfiguration, metadata: {name: w},
			webhooks: [{name: w, rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [CREATE]}]}]}`
	)
	for _, c := range []struct{ object, expression, match, also, want string }{
		{plain, "false", byTier, "", "Namespace default"},
		{plain, "false", byTier, "{apiVersion: v1, kind: Namespace, metadata: {name: default}}", ""},
		{plain, "true", byTier, "", ""},
		{plain, "false", byName, "", ""},
		{plain, "namespaceObject.metadata.name == 'default'", "", "", ""},
		{plain, "!has(namespaceObject.metadata.annotations)", "", "", "Namespace default"},
		{pod, "object.spec.?volumes.orValue([]).all(v, !has(v.hostPath))", "", "", ""},
		{pod, "object.spec.?volumes.orValue([]).all(v, has(v.emptyDir))", "", "", "token volume"},
		{pod, "object.spec.?serviceAccountName.orValue('') != 'default'", "", "", "service account"},
		{pod, "!has(object.status.phase)", "", "", "status"},
		{volume, "object.metadata.name == 'a'", "", "", ""},
		{volume, "[object].all(o, has(o.spec))", "", "", "only a server"},
		{gadget, "!has(object.spec)", "", "", "without its CRD"},
		{plain, "true", "", fmt.Sprintf(webhook, "Validating"), "ValidatingWebhookConfiguration w"},
		{plain, "false", "", fmt.Sprintf(webhook, "Validating"), ""},
		{tooBig, "true", "", fmt.Sprintf(webhook, "Mutating"), "MutatingWebhookConfiguration w"},
		{pod, "true", "", fmt.Sprintf(webhook, "Mutating"), ""},
		{plain, "true", "", `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicy, metadata: {name: m}, spec: {` + onWidgets + `}}`, "MutatingAdmissionPolicy m"},
	} {
		all := bound(on("*", "*")+fmt.Sprintf("validations: [{expression: %q}]", c.expression), deny+c.match)
		if c.also != "" {
			all = append(all, object(c.also))
		}
		doubts := must(admit.New(all...)).Admit(t.Context(), admit.Request{Object: object(c.object)}).Doubts
		if (len(doubts) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(doubts), c.want) {
			t.Errorf("%+v: got %v", c, doubts)
		}
	}
}

func TestInert(t *testing.T) {
	const fine = `validations: [{expression: "true"}]`
	narrowed := func(resource string) string {
		return deny + ", " + strings.Replace(on("example.com", resource), "matchConstraints", "matchResources", 1)
	}
	for i, c := range []struct {
		all  objects
		want string
	}{
		{bound(onWidgets+fine, narrowed("widgets")), ""},
		{bound(onWidgets+fine, narrowed("*")), ""},
		{bound(on("example.com", "gadgets")+fine, deny), ""},
		{bound(on("", "pods/exec")+fine, deny), ""},
		{bound(on("", "endpoints")+fine, deny), ""},
		{bound(on("*", "*")+fine, deny), ""},
		{bound(onWidgets+fine, deny)[:3], "has no binding"},
		{bound(onWidgets+fine, deny)[3:], "which is not there"},
		{bound(onWidgets+fine, narrowed("limitz")), "share no request"},
		{bound(on("example.com", "widget")+fine, deny), `no resource "widget"`},
		{bound(on("", "deployments")+fine, deny), `no resource "deployments" in group ""`},
		{bound(on("core", "pods")+fine, deny), `group "core"`},
		{bound(strings.Replace(onWidgets, "v1", "v0", 1)+fine, deny), `version "v0"`},
	} {
		if got := must(admit.New(c.all...)).Inert(); (len(got) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(got), c.want) {
			t.Errorf("%d: got %v, want %q", i, got, c.want)
		}
	}
}
