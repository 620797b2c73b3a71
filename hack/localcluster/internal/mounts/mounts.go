// Package mounts starts a process that sees files at paths of its own, without root and without creating those
// paths on the machine.
package mounts

import (
	"os/exec"
	"slices"
	"strings"
)

// Mount shows the file or directory Source at the absolute path Target.
type Mount struct {
	Source, Target string
	// ReadOnly holds only in a namespace.
	ReadOnly bool
}

// Starter starts cmd, whose Dir and SysProcAttr are set, with the mounts.
type Starter func(cmd *exec.Cmd, mounts []Mount) error

// Probe returns the best Starter that the system allows. If that only replaces paths, refusal says why.
// It needs a directory of the caller's, which it leaves as it is.
func Probe(dir string) (start Starter, refusal error) {
	if err := probeNamespace(dir); err != nil {
		return startReplaced, err
	}
	return startInNamespace, nil
}

// startReplaced puts each Source in the place of its Target in the command line and the environment.
func startReplaced(cmd *exec.Cmd, mounts []Mount) error {
	// The longest target comes first, so that a mount inside another wins.
	mounts = slices.SortedFunc(slices.Values(mounts), func(a, b Mount) int { return len(b.Target) - len(a.Target) })
	cmd.Path = replace(cmd.Path, mounts)
	for _, list := range [][]string{cmd.Args, cmd.Env} {
		for i := range list {
			list[i] = replace(list[i], mounts)
		}
	}
	return cmd.Start()
}

// replace takes a target only where it begins a path and is made of whole names: /out is in neither /output nor ./out.
func replace(text string, mounts []Mount) string {
	inName := func(i int) bool {
		const marks = "._-~"
		if i < 0 || i >= len(text) {
			return false
		}
		c := text[i]
		return c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || strings.IndexByte(marks, c) >= 0
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		at := slices.IndexFunc(mounts, func(m Mount) bool {
			return strings.HasPrefix(text[i:], m.Target) && !inName(i-1) && !inName(i+len(m.Target))
		})
		if at < 0 {
			out.WriteByte(text[i])
			continue
		}
		out.WriteString(mounts[at].Source)
		i += len(mounts[at].Target) - 1
	}
	return out.String()
}
