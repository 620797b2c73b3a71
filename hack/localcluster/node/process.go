package node

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

const (
	relayName = "optjob-relay"
	// maxLineBytes is how much of an unfinished line containerd holds back.
	maxLineBytes = 16 << 10
)

// process takes the place of a container, or of a probe in one.
type process struct {
	cmd *exec.Cmd
	log io.Writer
	// pipes and unfinished hold stdout first, then stderr.
	pipes      [2]*os.File
	unfinished [2][]byte
	copying    sync.WaitGroup
	// writing lets one stream at a time write to log.
	writing sync.Mutex
}

// command prepares a command. Of the user's environment it gets only what an image would have supplied.
func (p *podRun) command(ctx context.Context, args []string, vars map[string]string) *exec.Cmd {
	var argv []string
	for _, arg := range args {
		argv = append(argv, expand(arg, vars))
	}
	if filepath.Base(argv[0]) == relayName {
		argv[0] = cmp.Or(p.kubelet.opts.Relay, relayName)
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = p.scratch()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = []string{"HOSTNAME=" + p.pod.Name, "TMPDIR=" + cmd.Dir}
	for _, name := range []string{"PATH", "HOME", "LANG"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range vars {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// startProcess runs args with the variables and files of a container.
func (p *podRun) startProcess(ctx context.Context, c *containerRun, args []string, log io.Writer) (*process, error) {
	if len(c.spec.Command) == 0 {
		return nil, errors.New("the local node runs no images, so the container needs a command")
	}
	vars, err := environment(p.pod, c.spec)
	if err != nil {
		return nil, err
	}
	if c.mounts == nil {
		if c.mounts, err = p.prepareFiles(c, vars); err != nil {
			return nil, err
		}
	}
	proc := &process{cmd: p.command(ctx, args, vars), log: log}
	// With pipes of its own, exec would wait for every background process that inherited them.
	for i, stream := range []*io.Writer{&proc.cmd.Stdout, &proc.cmd.Stderr} {
		var input *os.File
		if proc.pipes[i], input, err = os.Pipe(); err != nil {
			return nil, err
		}
		defer func() { _ = input.Close() }()
		*stream = input
		proc.copying.Go(func() { proc.copyLines(i) })
	}
	if err := p.kubelet.start(proc.cmd, c.mounts); err != nil {
		return nil, err
	}
	return proc, nil
}

// copyLines logs a stream as containerd does: a line when it ends, or when it has grown too long.
func (p *process) copyLines(stream int) {
	defer func() { _ = p.pipes[stream].Close() }()
	buffer, held := make([]byte, maxLineBytes), 0
	for {
		n, err := p.pipes[stream].Read(buffer[held:])
		if err != nil {
			p.unfinished[stream] = buffer[:held]
			return
		}
		held += n
		end := bytes.LastIndexByte(buffer[:held], '\n') + 1
		if end == 0 && held == len(buffer) {
			end = held
		}
		p.write(buffer[:end])
		held = copy(buffer, buffer[end:held])
	}
}

func (p *process) write(text []byte) {
	if len(text) > 0 {
		p.writing.Lock()
		defer p.writing.Unlock()
		_, _ = p.log.Write(text) // As on a node, a full disk loses output and does not stop the container.
	}
}

// terminate sends SIGTERM to the whole group, so that it reaches a program that a shell has started.
func (p *process) terminate() {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGTERM) // It may have just ended.
}

// wait returns once the process has ended and all of its output is in the log. It gives the exit code as a
// container runtime reports it.
func (p *process) wait() int32 {
	_ = p.cmd.Wait() // The status below says the same.
	// As in a container, nothing outlives the main process.
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	for _, pipe := range p.pipes {
		// A process that left the group could hold the pipe for ever.
		_ = pipe.SetReadDeadline(time.Now().Add(5 * time.Second))
	}
	p.copying.Wait()
	for _, line := range p.unfinished {
		p.write(line)
	}
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int32(status.Signal())
	}
	return int32(p.cmd.ProcessState.ExitCode())
}
