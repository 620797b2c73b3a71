package commands

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const project = `apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: project}
spec:
  objectives: [{metric: val/loss}]
  numTrials: 9
  parameters:
    - {name: model_lr, searchSpace: {logUniform: {min: "1e-5", max: "1"}}}
    - {name: depth, argument: --max-depth, searchSpace: {categorical: {type: JSON, choices: ["null", "4"]}}}
    - {name: sizes, searchSpace: {categorical: {type: JSON, choices: ["[64]", "[64, 32]"]}}}
  trainJobTemplate: {spec: {runtimeRef: {name: torch}, trainer: {args: [$(OPTJOB_ARGUMENTS)]}}}
`

func TestContinueReadsTheExportsOfOtherTuners(t *testing.T) {
	want := []string{"model_lr=0.001 depth=null sizes=[64, 32] val/loss=-0.5", "model_lr=0.02 depth=4 sizes=[64] val/loss=0.25"}
	for name, text := range map[string]string{
		"W&B": `"Name","State","Notes","model.lr","max_depth","sizes","val/loss"
"a","finished","-","0.001","","[64,32]","-0.5"
"b","finished","-","0.02","4","[64]","0.25"
"c","crashed","-","0.03","4","[64]","-9"
`,
		"W&B's API": `,summary,config,name
0,"{'val/loss': -0.5, '_wandb': {'runtime': 4}}","{'model': {'lr': 0.001}, 'depth': None, 'sizes': [64, 32]}",a
1,{'val/loss': 0.25},"{'model': {'lr': 0.02}, 'depth': 4, 'sizes': [64]}",b
`,
		"Ray Tune": `,val/loss,model_lr,done,training_iteration,config/model/lr,config/depth,config/sizes
0,-0.5,0.7,False,9,0.001,,"[64, 32]"
1,0.25,0.7,True,9,0.02,4.0,[64]
`,
		"MLflow's page": `"Run ID","Status","model.lr","depth","sizes","val/loss"
"a","FINISHED","0.001","None","(64, 32)","'-0.5"
"b","FINISHED","0.02","4","(64,)","0.25"
"c","FAILED","0.03","4","(64,)","'-9"
`,
		"MLflow's search_runs": `run_id,status,metrics.val/loss,params.model.lr,params.depth,params.sizes,tags.mlflow.runName
a,FINISHED,-0.5,0.001,None,"[64, 32]",x
b,FINISHED,0.25,0.02,4,[64],y
c,RUNNING,-9,0.03,4,[64],z
`,
		"Optuna with two rows of names": `,number,state,value,params,params,params,system_attrs
,,,,model_lr,depth,sizes,_number
0,0,TrialState.COMPLETE,-0.5,0.001,,"(64, 32)",0
1,1,TrialState.COMPLETE,0.25,0.02,4.0,"(64,)",1
2,2,TrialState.PRUNED,-9,0.03,4.0,"(64,)",2
`,
		"Optuna's dashboard": `Number,State,Value,Param model_lr,Param depth,Param sizes
0,COMPLETE,-0.5,0.001,,"[64, 32]"
1,COMPLETE,0.25,0.02,4,[64]
`,
	} {
		code, got, errOut := continued(t, project, "results.csv", text, "--column", "val/loss=value", "--set", "depth=4")
		if diff := cmp.Diff(want, got); diff != "" || code != 0 {
			t.Errorf("%s: exit code %d, %s%s", name, code, errOut, diff)
		}
	}
}

func TestContinueMarksWhatRayTuneLeftUnfinished(t *testing.T) {
	_, got, errOut := continued(t, wider, "results.csv", "loss,training_iteration,config/lr,config/optimizer,config/epochs\n0.1,1,0.1,adam,9\n0.5,9,0.2,adam,9\n0.6,3,0.3,adam,3\n")
	if len(got) != 3 || got[2] != "lr=0.1 optimizer=adam loss=0.1" || !strings.Contains(errOut, "The pruned ones, 1 in all") {
		t.Error(got, errOut)
	}
}

func TestContinueTakesAColumnThatIsAlwaysNone(t *testing.T) {
	if _, got, errOut := continued(t, project, "results.csv", "model.lr,depth,sizes,val/loss\n0.1,,[64],1\n"); len(got) != 1 || !strings.Contains(got[0], "depth=null") {
		t.Error(got, errOut)
	}
}

func TestContinueSetsOnlyWhatAResultLacks(t *testing.T) {
	_, got, errOut := continued(t, wider, "results.csv", "lr,momentum,loss\n0.1,,1\n0.2,0.5,2\n", "--set", "optimizer=sgd", "--set", "momentum=0.9")
	if diff := cmp.Diff([]string{"lr=0.1 optimizer=sgd momentum=0.9 loss=1", "lr=0.2 optimizer=sgd momentum=0.5 loss=2"}, got); diff != "" {
		t.Error(errOut, diff)
	}
}

func TestContinueDoesNotGuess(t *testing.T) {
	for _, c := range []struct{ name, text, flags, says string }{
		{"a.csv", "params_lr,params_optimizer,value\n0.1,adam,0.9\n", "", `if it is loss, which the job is to minimize, pass --column "loss"="value"`},
		{"a.csv", "LR,Lr,optimizer,loss\n0.1,0.2,adam,1\n", "", "both LR and Lr could be lr"},
		{"a.csv", "lr,optimizer,loss\n0.1,adam,1\n", "--column loss=val_los", "it has no column val_los"},
		{"a.csv", "lr,loss\n0.1,1\n", "--set opt=adam", "the names are lr, optimizer, momentum"},
		{"study.db", "SQLite format 3\x00\x10", "", `storage="sqlite:///study.db").trials_dataframe()`},
		{"study.log", `{"op_code": 0, "worker_id": "a"}`, "", `JournalFileBackend("study.log")`},
		{"a.csv", "lr,optimizer,loss\n0.1,adam,1\n", "mysql://ml:secret@db/optuna", "the URL of a database; export"},
	} {
		code, got, errOut := continued(t, wider, c.name, c.text, strings.Fields(c.flags)...)
		if code != 2 || got != nil || !strings.Contains(errOut, c.says) || strings.Contains(errOut, "secret") {
			t.Errorf("want %q, got %d and %s", c.says, code, errOut)
		}
	}
}
