package observed

import (
	"math"

	"github.com/optjob/optjob/controller/metriclog"
)

// In "43.75 (63.18)", the brackets may hold a running mean, which is the value that is meant. They may also hold
// a spread, the best value so far or the error. The first line on which the two numbers differ decides.
type bracketReading struct {
	// printed sums up the numbers before the brackets, and wereEqual says that one other than 0 stood in them too.
	printed   Series
	wereEqual bool
	isMean    bool
	decided   bool
}

// choose returns the number that counts. inDoubt says that either may be meant.
func (b *bracketReading) choose(report metriclog.Report) (text string, inDoubt bool) {
	bracketed := ParseValue(report.Bracketed)
	if !bracketed.Finite {
		return report.Value, false
	}
	value := ParseValue(report.Value)
	if agree(value, bracketed) {
		b.wereEqual = b.wereEqual || value.Number != 0
		b.printed.Add(value)
		return report.Value, false
	}
	// A mean is of about the size of its values, and a spread is usually far smaller.
	isSpread := 4*math.Abs(bracketed.Number) < math.Abs(value.Number)
	isError := math.Abs(value.Number+bracketed.Number-100) < 0.002
	if !b.decided && b.wereEqual {
		isBestSoFar := !report.InBatch && (agree(bracketed, b.printed.Min) || agree(bracketed, b.printed.Max))
		b.decided, b.isMean = true, !isBestSoFar && (report.InBatch || !isSpread)
	}
	if b.isMean && (report.InBatch || !isError) {
		return report.Bracketed, false
	}
	return report.Value, !b.decided && report.InBatch && !isSpread && !isError
}

// meantValue follows the name's own choice between the two numbers, if it makes one.
func (k *track) meantValue(report metriclog.Report) string {
	switch {
	case k.selector.has(inBrackets):
		return report.Bracketed
	case k.selector.has(beforeBrackets):
		return report.Value
	}
	text, inDoubt := k.bracketReading.choose(report)
	if inDoubt {
		k.brackets = []string{beforeBrackets, inBrackets}
	} else if k.bracketReading.decided {
		k.brackets = nil
	}
	return text
}
