package integration_test

import (
	"encoding/json"
	"os"
	"path/filepath"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/optjob/optjob/api/v1alpha1"
)

const (
	argoComponent  = root + "/kustomize/components/argocd"
	argoHealthKey  = "resource.customizations.health.trainer.kubeflow.org_OptimizationJob"
	argoActionsKey = "resource.customizations.actions.trainer.kubeflow.org_OptimizationJob"
)

// argoCM is the data of argocd-cm. Its methods do with it what Argo CD does, to a job as the server has it now.
type argoCM map[string]string

// renderArgoCM adds the component to an overlay whose argocd-cm has a key of its own.
func renderArgoCM() argoCM {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(os.CopyFS(filepath.Join(dir, "component"), os.DirFS(argoComponent))).To(Succeed())
	for name, text := range map[string]string{
		"kustomization.yaml": `{resources: [cm.yaml], components: [component]}`,
		"cm.yaml":            `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: gitops}, data: {admin.enabled: "false"}}`,
	} {
		Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(Succeed())
	}
	objects := render(dir)
	Expect(objects).To(HaveExactElements(HaveField("GetNamespace()", "gitops")))
	data, _, err := unstructured.NestedStringMap(objects[0].Object, "data")
	Expect(err).NotTo(HaveOccurred())
	return data
}

// health returns text such as "Progressing | Running; 0/3 trials".
func (cm argoCM) health(j *job) string {
	GinkgoHelper()
	var health struct{ Status, Message string }
	Expect(json.Unmarshal(runLua(cm[argoHealthKey], j.stored()), &health)).To(Succeed())
	return health.Status + " | " + health.Message
}

type argoActions struct {
	Discovery   string `json:"discovery.lua"`
	Definitions []struct {
		Name   string `json:"name"`
		Script string `json:"action.lua"`
	} `json:"definitions"`
}

func (cm argoCM) actions() (actions argoActions) {
	GinkgoHelper()
	Expect(yaml.UnmarshalStrict([]byte(cm[argoActionsKey]), &actions)).To(Succeed())
	return actions
}

// offered names the actions that are not disabled.
func (cm argoCM) offered(j *job) []string {
	GinkgoHelper()
	var discovered map[string]struct{ Disabled bool }
	Expect(json.Unmarshal(runLua(cm.actions().Discovery, j.stored()), &discovered)).To(Succeed())
	var names []string
	for name, action := range discovered {
		if !action.Disabled {
			names = append(names, name)
		}
	}
	return names
}

// act runs an action, sends what it changed as a merge patch, and returns that patch.
func (cm argoCM) act(j *job, name string) []byte {
	GinkgoHelper()
	var script string
	for _, definition := range cm.actions().Definitions {
		if definition.Name == name {
			script = definition.Script
		}
	}
	live := j.stored()
	before, err := live.MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	patch, err := jsonpatch.CreateMergePatch(before, runLua(script, live))
	Expect(err).NotTo(HaveOccurred())
	Expect(k8s.Patch(ctx, live, client.RawPatch(types.MergePatchType, patch), client.FieldOwner("argocd-server"))).To(Succeed())
	return patch
}

// stored reads the job without passing it through the Go types, which would add and respell fields.
func (j *job) stored() *unstructured.Unstructured {
	GinkgoHelper()
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.OptimizationJobKind))
	Expect(k8s.Get(ctx, client.ObjectKeyFromObject(j), live)).To(Succeed())
	return live
}

// runLua returns a script's result as JSON. The libraries are those that Argo CD opens for argocd-cm, less its cut-down os.
func runLua(script string, obj *unstructured.Unstructured) []byte {
	GinkgoHelper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		Expect(state.CallByParam(lua.P{Fn: state.NewFunction(open), Protect: true})).To(Succeed())
	}
	state.SetGlobal("obj", toLua(state, obj.Object))
	Expect(state.DoString(script)).To(Succeed())
	Expect(state.Get(-1).Type()).To(Equal(lua.LTTable))
	result, err := json.Marshal(fromLua(state.Get(-1), obj.Object))
	Expect(err).NotTo(HaveOccurred())
	return result
}

func toLua(state *lua.LState, value any) lua.LValue {
	switch value := value.(type) {
	case map[string]any:
		table := state.NewTable()
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
		return table
	case []any:
		table := state.NewTable()
		for _, item := range value {
			table.Append(toLua(state, item))
		}
		return table
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case float64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	default:
		return lua.LNil
	}
}

// fromLua takes an empty table for a list, unless the original had a map in that place. So does Argo CD.
func fromLua(value lua.LValue, original any) any {
	table, isTable := value.(*lua.LTable)
	if !isTable {
		// Lua's scalars are named strings, floats and bools, which encode as such.
		return value
	}
	oldMap, wasMap := original.(map[string]any)
	if first, _ := table.Next(lua.LNil); first.Type() == lua.LTString || first == lua.LNil && wasMap {
		object := map[string]any{}
		table.ForEach(func(key, item lua.LValue) { object[key.String()] = fromLua(item, oldMap[key.String()]) })
		return object
	}
	list := make([]any, table.Len())
	oldList, _ := original.([]any)
	copy(list, oldList)
	for i := range list {
		list[i] = fromLua(table.RawGetInt(i+1), list[i])
	}
	return list
}
