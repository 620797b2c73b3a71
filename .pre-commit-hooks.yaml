# A verdict also depends on files that a commit does not touch, so each hook takes its paths from args.
- id: optjob-check
  name: kubectl optjob check
  description: Give the API server's verdict on manifests, without a cluster.
  language: golang
  entry: kubectl-optjob check
  args: [.]
  pass_filenames: false
  always_run: true
- id: optjob-test
  name: kubectl optjob test
  description: Run conformance cases against CRDs and admission policies, without a cluster.
  language: golang
  entry: kubectl-optjob test
  args: [--policies, policies, cases]
  pass_filenames: false
  always_run: true
