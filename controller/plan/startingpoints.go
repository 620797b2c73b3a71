package plan

import (
	"fmt"

	api "github.com/optjob/optjob/api/v1alpha1"
	"github.com/optjob/optjob/controller/search"
)

// checkStartingPoints keeps a job from starting with a point that breaks a constraint.
func (p *pass) checkStartingPoints() error {
	for i, given := range p.spec.StartingPoints {
		if len(p.Status.Trials) > 0 {
			break
		} else if err := p.breaks(given.Parameters); err != nil {
			return fmt.Errorf("spec.startingPoints[%d]: %w; change or remove the point, in a new job", i, err)
		}
	}
	return nil
}

// nextStartingPoint returns the point whose turn it is, or nil. One that was appended and breaks
// a constraint can no longer be removed, so it is passed over.
func (p *pass) nextStartingPoint(space search.Space) search.Point {
	for taken := p.Status.StartingPointsTaken; int(*taken) < len(p.spec.StartingPoints); *taken++ {
		given := p.spec.StartingPoints[*taken].Parameters
		err := p.breaks(given)
		if err == nil {
			return space.Respell(pointOf(given))
		}
		p.Events = append(p.Events, Event{Warning: true, Reason: api.ReasonConstraintViolated, Message: fmt.Sprintf("Starting point %d is not tried: %v", *taken, err)})
	}
	return nil
}
