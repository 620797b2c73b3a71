package plan

import (
	"fmt"
	"maps"
	"slices"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// checkGivenValues keeps a job from starting with a value that it cannot take. Admission allows for rounding errors, and this does not.
func (p *pass) checkGivenValues() error {
	space, err := p.space()
	if err != nil || len(p.Status.Trials) > 0 {
		return err
	}
	for _, child := range space.Space {
		for _, parent := range space.Space {
			if child.When == nil || child.When.Parameter != parent.Name {
				continue
			}
			for _, value := range child.When.Values {
				if !(search.Space{{Name: parent.Name, Domain: parent.Domain}}).Contains(search.Point{parent.Name: value}) {
					return fmt.Errorf("spec.parameters[%s].when.values: %s is not exactly a value of %s; round it, in a new job", child.Name, value, parent.Name)
				}
			}
		}
	}
	for i, given := range p.spec.StartingPoints {
		if err := p.excludes(given.Parameters); err != nil {
			return fmt.Errorf("spec.startingPoints[%d]: %w; change or remove the point, in a new job", i, err)
		}
	}
	return nil
}

// StartingPointTest returns a function that reports whether someone asked for a trial's point. It compiles the space only once.
func StartingPointTest(job *api.OptimizationJob) func(*api.Trial) bool {
	return newPass(Input{Job: &api.OptimizationJob{Spec: job.Spec}}).isStartingPoint
}

func (p *pass) isStartingPoint(trial *api.Trial) bool {
	return slices.ContainsFunc(p.spec.StartingPoints, func(given api.StartingPoint) bool {
		space, _ := p.space()
		return maps.Equal(space.Respell(PointOf(given.Parameters)), space.Respell(PointOf(trial.Parameters)))
	})
}

// nextStartingPoint returns the point whose turn it is, or nil. One that was appended and is
// excluded can no longer be removed, so it is passed over.
func (p *pass) nextStartingPoint(space search.Space) search.Point {
	for taken := p.Status.StartingPointsTaken; int(*taken) < len(p.spec.StartingPoints); *taken++ {
		given := p.spec.StartingPoints[*taken].Parameters
		err := p.excludes(given)
		if err == nil {
			return space.Respell(PointOf(given))
		}
		p.Events = append(p.Events, Event{Warning: true, Reason: api.ReasonConstraintViolated, Message: fmt.Sprintf("Starting point %d is not tried: %v", *taken, err)})
	}
	return nil
}
