package convert

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/display"
)

var (
	plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./^-]+$`)
	// shellStart is a first word that is no program.
	shellStart = regexp.MustCompile(`^(\w+=.*|exec|eval|command|\.|source)$`)
)

func needsShell(word string) bool { return !plainWord.MatchString(word) }

func quote(word string) string {
	if !needsShell(word) {
		return word
	}
	return display.ShellWord(word)
}

// keepShell joins the primary container's words into a script, as Katib did, if that makes a difference.
func (c *conversion) keepShell(each container, bound placeholders) {
	if each.hasScript() {
		if c.metricsFile != "" {
			c.refuse(each.field, "nothing can print %s after this script; have the script print the metrics, and use the StdOut collector", c.metricsFile)
		}
		return
	}
	var words []string
	for _, item := range slices.Concat(list(each.spec, "command"), list(each.spec, "args")) {
		word, ok := item.(string)
		if !ok {
			c.refuse(each.field, "%v in command or args is not a string; put it in quotes", item)
			return
		}
		words = append(words, word)
	}
	relies := slices.ContainsFunc(words, bound.needShell)
	if len(list(each.spec, "command")) == 0 {
		if relies || c.metricsFile != "" {
			c.refuse(each.field+".command", "the container has to run under a shell, as in Katib, and its entrypoint is not known; write it in command")
		}
		return
	}

	shell := "sh"
	switch {
	case len(words) > 2 && (words[0] == "sh" || words[0] == "bash") && words[1] == "-c":
		shell, words = words[0], words[2:]
		relies = len(words) > 1
	case isUnquotedScript(words):
		c.warn(each.field+".command", "the script goes to %s whole, where Katib split it at its first space", words[0])
		shell, words, relies = words[0], words[2:], false
	default:
		relies = relies || shellStart.MatchString(words[0])
	}
	if !relies && c.metricsFile == "" {
		return
	}
	script := strings.Join(words, " ")
	if c.metricsFile != "" {
		script = c.printingMetrics(each, script)
	}
	each.spec["command"], each.spec["args"] = []any{shell, "-c"}, []any{script}
}

// isUnquotedScript recognizes a shell that Katib does not, such as /bin/sh, and whose script its join would tear apart.
func isUnquotedScript(words []string) bool {
	return len(words) == 3 && slices.Contains([]string{"sh", "bash"}, path.Base(words[0])) && words[1] == "-c" &&
		!strings.HasPrefix(words[2], `"`) && !strings.HasPrefix(words[2], "'")
}

func (p placeholders) needShell(word string) bool {
	return needsShell(placeholder.ReplaceAllStringFunc(word, func(match string) string {
		if target, _ := p.lookup(match); target.needsShell {
			return " "
		}
		return "0"
	}))
}

// printingMetrics has a script print the metrics file after it, in a directory that is writable as Katib's was.
func (c *conversion) printingMetrics(each container, script string) string {
	literal := func(word string) string { return strings.ReplaceAll(quote(word), "$", "$$") }
	directory := path.Dir(c.metricsFile)
	// The subshell outlives an exec or an exit, and echo ends a line that the script left open.
	script = "(\n" + strings.TrimRight(script, "\n") + "\n) && echo && cat " + literal(c.metricsFile) + "\n"
	if each.pod == nil {
		return "mkdir -p " + literal(directory) + " && " + script
	}
	mount(each, directory, metricsVolume, "emptyDir", map[string]any{})
	return script
}
