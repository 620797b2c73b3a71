package search

import "fmt"

// Grid tries every point in order, the last parameter fastest. It cannot search a continuous domain.
type Grid struct{}

// Suggest returns the first point of the grid that is not in the history.
func (Grid) Suggest(study Study) (Point, error) {
	if err := study.Space.validate(); err != nil {
		return nil, err
	}
	for _, p := range study.Space {
		if _, ok := p.Domain.(continuous); ok {
			return nil, fmt.Errorf("parameter %s is continuous: grid needs a step, integers or a list of values", p.Name)
		}
	}
	return study.Space.untriedNear(make(position, len(study.Space)), newTried(study.History))
}
