package node

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"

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

// prepareFiles creates the scratch directory and a container's termination log, and returns all its mounts.
func (p *podRun) prepareFiles(c *containerRun, vars map[string]string) ([]mounts.Mount, error) {
	if err := errors.Join(os.MkdirAll(p.scratch(), 0o700), os.WriteFile(p.messageFile(c), nil, 0o600)); err != nil {
		return nil, err
	}
	list, err := p.volumeMounts(c.spec, vars)
	if err != nil {
		return nil, err
	}
	return append(list, mounts.Mount{Source: p.messageFile(c), Target: filepath.Join("/", c.spec.TerminationMessagePath)}), nil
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
