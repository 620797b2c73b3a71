version: "2"
run:
  tests: true
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - ginkgolinter
    - misspell
    - nolintlint
    - unconvert
  settings:
    staticcheck:
      dot-import-whitelist:
        - github.com/onsi/ginkgo/v2
        - github.com/onsi/gomega
        - github.com/onsi/gomega/gstruct
    depguard:
      rules:
        search:
          files: ["**/controller/search/**"]
          deny:
            - {pkg: k8s.io, desc: samplers know nothing of Kubernetes}
            - {pkg: sigs.k8s.io, desc: samplers know nothing of Kubernetes}
            - {pkg: github.com/optjob/optjob/api, desc: samplers know nothing of Kubernetes}
        plan:
          files: ["**/controller/plan/**"]
          deny:
            - {pkg: k8s.io/client-go, desc: plan does no I/O}
            - {pkg: sigs.k8s.io/controller-runtime, desc: plan does no I/O}
            - {pkg: github.com/optjob/optjob/controller/workload, desc: imports run one way}
            - {pkg: github.com/optjob/optjob/controller/internal/tracker, desc: imports run one way}
        workload:
          files: ["**/controller/workload/**"]
          deny:
            - {pkg: github.com/optjob/optjob/controller/plan, desc: imports run one way}
        controller:
          files: ["**/controller/**", "!$test"]
          deny:
            - {pkg: github.com/optjob/optjob/policies, desc: the controller leaves validation to admission}
        observed:
          files: ["**/controller/observed/**", "**/controller/metriclog/**"]
          deny:
            - {pkg: k8s.io, desc: what a trial reports does not depend on its kind}
            - {pkg: sigs.k8s.io, desc: what a trial reports does not depend on its kind}
            - {pkg: github.com/optjob/optjob/api, desc: what a trial reports does not depend on its kind}
        admit:
          files: ["**/hack/internal/admit/**", "!$test"]
          deny:
            - {pkg: github.com/optjob/optjob/controller, desc: admission knows nothing of the controller}
            - {pkg: github.com/optjob/optjob/hack/kubectl-optjob, desc: imports run one way}
        programs:
          files: ["**/api/**", "**/controller/**", "**/hack/**", "**/policies/**", "!$test"]
          deny:
            - {pkg: github.com/optjob/optjob/test, desc: no program that users run imports a suite}
        leaves:
          files: ["**/hack/internal/admit/manifest/**", "**/kubectl-optjob/internal/display/**", "**/kubectl-optjob/internal/report/*/*.go", "!$test"]
          deny:
            - {pkg: github.com/optjob/optjob, desc: this package knows nothing of jobs}
        offline:
          files: ["**/kubectl-optjob/internal/{check,convert,pages,preview,progress,report,results}/**", "!$test"]
          deny:
            - {pkg: k8s.io/client-go, desc: this package works without a cluster}
            - {pkg: github.com/optjob/optjob/api/client, desc: this package works without a cluster}
            - {pkg: github.com/optjob/optjob/hack/kubectl-optjob/internal/source, desc: this package works without a cluster}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
