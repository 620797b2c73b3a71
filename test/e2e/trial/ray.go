package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"
)

// standInForRay takes the script that KubeRay gives to bash. The head serves a dashboard on which every job has succeeded.
// The submitter goes on as the trial, with the flags of the entrypoint.
func standInForRay(script string) {
	if _, entrypoint, submits := strings.Cut(script, " -- train "); submits {
		flags, _, _ := strings.Cut(entrypoint, ";")
		os.Args = append([]string{"train"}, strings.Fields(flags)...)
		return
	}
	dashboard := http.Server{Addr: ":8265", ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"status": "SUCCEEDED"}`)
	})}
	must(dashboard.ListenAndServe())
}
