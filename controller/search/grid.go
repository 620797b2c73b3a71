package search

import "fmt"

// Grid tries every legal point in order, the last parameter fastest. It cannot search a continuous domain.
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
	first, history := make(position, len(study.Space)), newTried(study.History)
	if point := (&walk{Study: study, steps: briefWalk}).from(first, history); point != nil {
		return point, nil
	}
	// Passing over all illegal points again for each trial would take ever longer.
	if n := len(study.History); n > 0 {
		if last, ok := study.Space.locate(study.History[n-1].Point); ok {
			if point := (&walk{Study: study, steps: longWalk, onward: true}).from(last, history); point != nil {
				return point, nil
			}
		}
	}
	whole := walk{Study: study, steps: longWalk}
	if point := whole.from(first, history); point != nil {
		return point, nil
	} else if whole.steps > 0 {
		return nil, ErrExhausted
	}
	return Random{}.Suggest(study)
}
