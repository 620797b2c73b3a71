export GOTOOLCHAIN := go1.27.3
export CGO_ENABLED := 0

TOOLS := bin/tools
GENERATORS := $(addprefix $(TOOLS)/,controller-gen applyconfiguration-gen client-gen lister-gen informer-gen crdgen)

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-14s %s\n", $$1, $$2}' Makefile

.PHONY: build
build: ## Build the programs into bin/.
	go build -o bin/optjob-controller ./controller
	go build -o bin/ ./hack/localcluster ./hack/kubectl-optjob ./hack/optjob-relay
	ln -sf kubectl-optjob bin/kubectl_complete-optjob

.PHONY: demo
demo: build ## Run a real search on a throwaway local API server.
	@hack/demo.sh

.PHONY: image
image: ## Build the controller's image for PLATFORMS: pushed to IMG, or else a tarball in dist/.
	hack/release/image.sh

.PHONY: deploy
deploy: ## Install or upgrade on the current cluster, with IMG as the image.
	hack/release/deploy.sh

.PHONY: undeploy
undeploy: ## Uninstall from the current cluster. Stops if there are jobs, unless DELETE_JOBS=true.
	hack/release/undeploy.sh

.PHONY: dist
dist: export PLUGIN_PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64
dist: export GOFLAGS ?= -trimpath
dist: ## Write release VERSION to dist/: install.yaml and the Helm chart for IMG, the plugin for PLUGIN_PLATFORMS, and the Python wheel.
	hack/release/dist.sh

.PHONY: test
test: ## Run the unit, golden and integration tests.
	assets=$$(hack/assets.sh) && KUBEBUILDER_ASSETS=$$assets go test -timeout 45m ./...

.PHONY: e2e
e2e: ## Run the end-to-end tests on a real node, beside the real Trainer.
	hack/e2e.sh

.PHONY: e2e-peers
e2e-peers: ## Run searches on a real node beside the real Kueue, training-operator, mpi-operator, KubeRay and Argo CD.
	E2E_SUITE=operators hack/e2e.sh
	E2E_SUITE=argocd hack/e2e.sh

.PHONY: e2e-spot
e2e-spot: ## Evict real Lightning trainings on a real node, and compare the search with an undisturbed one.
	E2E_SUITE=spot hack/e2e.sh

.PHONY: e2e-dist
e2e-dist: ## Install the packages of make dist on a real node, with the real Helm and Krew, and run searches.
	hack/e2e-dist.sh

.PHONY: recipes
recipes: build ## Tune real frameworks on a local cluster, or only what matches RECIPE; see docs/recipes.md.
	python=$$(hack/conda.sh recipes) && wandb=$$(hack/conda.sh wandb) && \
	go test -v -count 1 -timeout 1h ./test/recipes -run 'TestRecipes/($(RECIPE))' -python "$$python" -wandb "$$wandb"

.PHONY: mutate
mutate: ## Replace each admission rule, and each condition in one, with a constant in turn; some golden case must fail.
	go test -timeout 30m ./hack/kubectl-optjob/internal/golden -run TestMutants -mutate

.PHONY: bench
bench: ## Measure the controller, admission and check, or only what matches BENCH; see docs/performance.md.
	hack/bench.sh '$(BENCH)'

# Tune a sampler on low seeds: the ones here are kept for reporting.
.PHONY: bench-search
bench-search: ## Measure the samplers and pruners beside Optuna's: on the real tasks in the folder TASKS, or else on formulas.
ifdef TASKS
	python=$$(hack/conda.sh tasks)/python && go run ./test/bench/search tasks -half unseen -first-seed 1000 -tasks-python "$$python" -folder "$$TASKS"
else
	python=$$(hack/conda.sh optuna)/python || { python=; echo "Without Optuna, time per suggestion is not measured." >&2; }; \
	go run ./test/bench/search report -first-seed 1000 -python "$$python" -plot docs/convergence.svg
endif

.PHONY: lint-python
lint-python: ## Run ruff and mypy on all Python code.
	tools=$$(hack/conda.sh lint) && files=$$(git ls-files --cached --others --exclude-standard '*.py') && \
	"$$tools/ruff" check $$files && "$$tools/ruff" format --check $$files && "$$tools/mypy" $$files

.PHONY: lint
lint: $(TOOLS)/golangci-lint $(TOOLS)/golangci-lint-kube-api-linter lint-python ## Run golangci-lint and go vet on all Go code, tests too, kube-api-linter on the types, and lint-python.
	go vet ./...
	go vet -C hack/tools ./...
	$(TOOLS)/golangci-lint run
	$(TOOLS)/golangci-lint-kube-api-linter run --config .golangci-api.yaml ./api/v1alpha1
	cd hack/tools && ../../$(TOOLS)/golangci-lint run

.PHONY: generate
generate: $(GENERATORS) ## Rewrite the CRD, RBAC, clients and reference pages from the Go types.
	hack/generate.sh

.PHONY: verify
verify: $(GENERATORS) $(TOOLS)/apidiff ## Fail if a generated file is stale, or a CRD or the Go API breaks what was released.
	hack/verify.sh

.PHONY: freeze
freeze: ## At a release, make the present CRDs and Go API the ones that later changes must not break.
	go run ./hack/crdcompat -freeze
	git rev-parse HEAD >hack/crdcompat/released/commit

$(TOOLS)/crdgen: hack/tools/go.mod $(wildcard hack/tools/crdgen/*.go)
	go build -C hack/tools -o ../../$@ ./crdgen

$(TOOLS)/%: hack/tools/go.mod
	go build -C hack/tools -o ../../$@ $$(go list -C hack/tools tool | grep '/$*$$')
	@touch $@
