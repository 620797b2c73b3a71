package node

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// command prepares the process that takes a container's place. Of the user's environment it gets only what an
// image would have supplied.
func command(ctx context.Context, pod *corev1.Pod, container *corev1.Container, scratch string) (*exec.Cmd, error) {
	if len(container.Command) == 0 {
		return nil, errors.New("the local node runs no images, so the container needs a command")
	}
	vars, err := environment(pod, container)
	if err != nil {
		return nil, err
	}
	argv := slices.Concat(container.Command, container.Args)
	for i := range argv {
		argv[i] = expand(argv[i], vars)
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = scratch
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = []string{"HOSTNAME=" + pod.Name, "TMPDIR=" + scratch}
	for _, name := range []string{"PATH", "HOME", "LANG"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range vars {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd, os.MkdirAll(scratch, 0o700)
}

// startProcess starts cmd. The function that it returns waits until the process has ended and all of its
// output is in log, and gives the exit code as a container runtime reports it.
func startProcess(cmd *exec.Cmd, log io.Writer) (func() int32, error) {
	// With a pipe of its own, exec would wait for every background process that inherited it.
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = input, input
	err = cmd.Start()
	_ = input.Close()
	if err != nil {
		_ = output.Close()
		return nil, err
	}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(log, output)
		_ = output.Close()
	}()
	return func() int32 {
		_ = cmd.Wait() // The status below says the same.
		// As in a container, nothing outlives the main process.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		// A process that left the group could hold the pipe for ever.
		_ = output.SetReadDeadline(time.Now().Add(5 * time.Second))
		<-copied
		if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return 128 + int32(status.Signal())
		}
		return int32(cmd.ProcessState.ExitCode())
	}, nil
}
