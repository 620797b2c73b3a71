package node

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

// The kubelet's limits on a termination message.
const (
	maxMessageBytes    = 4 << 10
	maxPodMessageBytes = 12 << 10
	maxMessageLogBytes = 2 << 10
	maxMessageLogLines = 80
)

func (p *podRun) scratch() string { return filepath.Join(p.dir, "work") }

func (p *podRun) messageFile(c *containerRun) string {
	return filepath.Join(p.dir, c.spec.Name+".message")
}

// prepareFiles creates the scratch directory, a container's termination log and its parts of emptyDir volumes.
func (p *podRun) prepareFiles(c *containerRun, vars map[string]string) ([]mounts.Mount, error) {
	errs := []error{os.MkdirAll(p.scratch(), 0o700), os.WriteFile(p.messageFile(c), nil, 0o600)}
	list := []mounts.Mount{{Source: p.messageFile(c), Target: filepath.Join("/", c.spec.TerminationMessagePath)}}
	for _, m := range c.spec.VolumeMounts {
		if !slices.ContainsFunc(p.pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == m.Name && v.EmptyDir != nil }) {
			continue
		}
		// The API server admits at most one of the two. Joining it to / keeps it inside the volume.
		source := filepath.Join(p.dir, "volumes", m.Name, filepath.Join("/", m.SubPath+expand(m.SubPathExpr, vars)))
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, os.MkdirAll(source, 0o700))
		}
		list = append(list, mounts.Mount{Source: source, Target: filepath.Join("/", m.MountPath)})
	}
	return list, errors.Join(errs...)
}

// terminationMessage reads what a container that has ended left. As in the kubelet, a container's limit keeps the
// end of the text, and its share of the pod's limit keeps the beginning of that.
func (p *podRun) terminationMessage(c *containerRun, failed bool) string {
	message, err := fileEnd(p.messageFile(c), maxMessageBytes)
	if size, _, _ := c.log.snapshot(); err == nil && len(message) == 0 && size > 0 && failed &&
		c.spec.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError {
		var lines bytes.Buffer
		err = (&logReader{out: &lines, tail: maxMessageLogLines, limit: math.MaxInt64}).readUpTo(c.log.path, size)
		message = lines.Bytes()[max(0, lines.Len()-maxMessageLogBytes):]
	}
	if err != nil {
		return "Error on reading termination log: " + err.Error()
	}
	return string(message[:min(len(message), maxPodMessageBytes/len(p.containers))])
}

func fileEnd(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-limit), limit))
}
