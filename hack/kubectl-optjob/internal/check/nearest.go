package check

import "strings"

// nearest returns the candidate that word is most likely a slip for, or "" if none is close. Ties go to the first.
func nearest(word string, candidates []string) (best string) {
	fold := strings.NewReplacer("_", "", "-", "")
	typed := []rune(fold.Replace(strings.ToLower(word)))
	// One slip is allowed for every three letters, and three at most.
	allowed := min(len(typed)/3, 3)
	least := allowed + 2
	for _, candidate := range candidates {
		meant := []rune(fold.Replace(strings.ToLower(candidate)))
		slips := least
		if max(len(typed)-len(meant), len(meant)-len(typed)) <= allowed {
			if d := distance(typed, meant); d <= allowed {
				slips = d
			}
		}
		// An abbreviation, such as max for Maximize, counts for less than any slip.
		if slips == least && len(typed) >= 3 && strings.HasPrefix(string(meant), string(typed)) {
			slips = allowed + 1
		}
		if slips < least {
			best, least = candidate, slips
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
