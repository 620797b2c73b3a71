package plan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/observed"
)

// A child that only a proxy keeps alive is stopped proxyGrace after the last of the template's containers,
// and at the latest rankGrace after the reporting one.
const proxyGrace, rankGrace = 5 * time.Second, time.Minute

// phaseOfOutlived judges a child by its reporting container, if only a proxy keeps the pod from ending with that.
func (p *pass) phaseOfOutlived(trial *api.Trial) observed.Phase {
	tracked := p.tracked[trial.TrainJobName]
	outlived := tracked.Outlived
	waited := p.Now.Sub(outlived.ExitTime)
	if len(outlived.Sidecars) == 0 && (waited >= rankGrace || !outlived.Busy && waited >= proxyGrace) {
		if outlived.ExitCode != 0 {
			return observed.Failed
		}
		return observed.Succeeded
	}
	if waited >= observed.Grace {
		tracked.Trouble = observed.Trouble{Reason: api.ReasonChildNotEnding, Cause: "has ended", Advice: fmt.Sprintf(
			"container %s has ended, and %s keeps pod %s alive; write a sidecar as an init container with restartPolicy: Always",
			outlived.Container, strings.Join(slices.Concat(outlived.Sidecars, outlived.Proxies), " and "), outlived.Pod)}
		p.tracked[trial.TrainJobName] = tracked
	}
	p.wakeAfter(proxyGrace)
	return observed.Active
}
