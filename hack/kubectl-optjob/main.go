// Kubectl-optjob works with OptimizationJobs and their manifests. It runs alone, or from PATH as `kubectl optjob`.
package main

import (
	"os"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/commands"
)

func main() {
	os.Exit(commands.Main(os.Args))
}
