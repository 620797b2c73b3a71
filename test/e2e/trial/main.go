// Command trial is the training program of the end-to-end tests. Its loss is (x-3)².
//
//	trial [-x NUMBER] [-push] [-hold] [-interim] [-report HOW] [TEXT...]
//	trial -release
package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	if os.Args[0] == "/bin/bash" && os.Args[1] != "-release" {
		standInForRay(os.Args[len(os.Args)-1])
	}
	x := flag.Float64("x", 0, "The parameter.")
	push := flag.Bool("push", false, "Send the loss to Trainer's status server, and print a wrong one.")
	hold := flag.Bool("hold", false, "Wait for -release.")
	interim := flag.Bool("interim", false, "Report a wrong loss first, and exit with 0 on SIGTERM, as Lightning does.")
	release := flag.Bool("release", false, "Let the trial that holds in this container go on.")
	how := flag.String("report", "", "Report the loss in one of the ways of report.go.")
	flag.Parse()
	if *release {
		must(syscall.Kill(1, syscall.SIGUSR1))
		return
	}

	must(json.NewEncoder(os.Stdout).Encode(map[string][]string{"args": flag.Args(), "env": os.Environ()}))
	if *interim {
		stopped := make(chan os.Signal, 1)
		signal.Notify(stopped, syscall.SIGTERM)
		go func() {
			<-stopped
			os.Exit(0)
		}()
		if printLoss(wrong); *push {
			must(pushLoss(wrong))
		}
	}
	if *hold {
		awaitRelease(func() { fmt.Println("holding") })
	}
	loss := (*x - 3) * (*x - 3)
	if *push {
		must(pushLoss(loss))
		loss = -1
	}
	reports[*how](loss)
}

// awaitRelease calls announce once -release would be heard, and waits for that.
func awaitRelease(announce func()) {
	released := make(chan os.Signal, 1)
	signal.Notify(released, syscall.SIGUSR1)
	announce()
	<-released
	// The end of the container would kill the process that released it, and fail its kubectl exec.
	for syscall.Kill(-1, 0) == nil {
		time.Sleep(10 * time.Millisecond)
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// pushLoss uses the address, certificate and token that Trainer gives each pod.
func pushLoss(loss float64) error {
	authority, authorityErr := os.ReadFile(os.Getenv("KUBEFLOW_TRAINER_SERVER_CA_CERT"))
	token, tokenErr := os.ReadFile(os.Getenv("KUBEFLOW_TRAINER_SERVER_TOKEN"))
	if err := errors.Join(authorityErr, tokenErr); err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	client := http.Client{Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}

	body := fmt.Appendf(nil, `{"trainerStatus": {"lastUpdatedTime": %q, "metrics": [{"name": "loss", "value": "%g"}]}}`,
		time.Now().Format(time.RFC3339), loss)
	request, err := http.NewRequest(http.MethodPost, os.Getenv("KUBEFLOW_TRAINER_SERVER_URL"), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+string(token))
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		answer, _ := io.ReadAll(response.Body)
		return fmt.Errorf("the status server answered %s: %s", response.Status, answer)
	}
	return nil
}
