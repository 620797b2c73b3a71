package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
)

// pythonProcess is a Python interpreter that runs a script on one thread, and talks in JSON lines.
type pythonProcess struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *json.Decoder
}

func startPython(python, script string, args ...string) (*pythonProcess, error) {
	if python == "" {
		return nil, errors.New("-python must name an interpreter that has what the script imports")
	}
	command := exec.Command(python, append([]string{"-c", script}, args...)...)
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &pythonProcess{command, input, json.NewDecoder(output)}, command.Start()
}

func (p *pythonProcess) close() error { return errors.Join(p.input.Close(), p.command.Wait()) }
