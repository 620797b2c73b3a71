package interruptions_test

import (
	"fmt"
	"os"
	"os/exec"
)

// process is a program that runs until it is killed.
type process struct {
	cmd     *exec.Cmd
	logPath string
}

// startProcess appends to its log, so that one file spans a program's restarts.
func startProcess(logPath, program string, args ...string) (*process, error) {
	log, err := os.OpenFile(logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	return &process{cmd: cmd, logPath: logPath}, cmd.Start()
}

// kill gives the process no chance to tidy up. It is an error if that had already ended by itself.
func (p *process) kill() error {
	if p.cmd.ProcessState != nil {
		return nil
	}
	if err := p.cmd.Process.Kill(); err != nil {
		return err
	}
	if err := p.cmd.Wait(); err == nil || err.Error() != "signal: killed" {
		return fmt.Errorf("%s ended by itself, with %s; its log ends:\n%s", p.cmd.Path, p.cmd.ProcessState, p.endOfLog())
	}
	return nil
}

func (p *process) endOfLog() string {
	const length = 4 << 10
	log, err := os.ReadFile(p.logPath)
	if err != nil {
		return err.Error()
	}
	return string(log[max(0, len(log)-length):])
}

func run(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
