export GOTOOLCHAIN := go1.27.3

TOOLS := bin/tools
GENERATORS := $(addprefix $(TOOLS)/,controller-gen applyconfiguration-gen client-gen lister-gen informer-gen crdgen)

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-14s %s\n", $$1, $$2}' Makefile

.PHONY: build
build: ## Build the programs into bin/.
	go build -o bin/optjob-controller ./controller
	go build -o bin/ ./hack/localcluster ./hack/kubectl-optjob

.PHONY: demo
demo: build ## Run a real search on a throwaway local API server.
	@hack/demo.sh

.PHONY: test
test: ## Run the unit, golden and integration tests.
	assets=$$(hack/assets.sh) && KUBEBUILDER_ASSETS=$$assets go test -timeout 30m ./...

.PHONY: mutate
mutate: ## Replace each admission rule with true in turn; some golden case must fail.
	go test -timeout 30m ./test/golden -run TestMutants -mutate

.PHONY: bench
bench: ## Run the benchmarks that need an API server.
	assets=$$(hack/assets.sh) && KUBEBUILDER_ASSETS=$$assets go test -timeout 60m ./test/bench -run '^$$' -bench . -benchtime 1x

.PHONY: lint
lint: $(TOOLS)/golangci-lint ## Run golangci-lint and go vet on all code, tests too.
	go vet ./...
	go vet -C hack/tools ./...
	$(TOOLS)/golangci-lint run
	cd hack/tools && ../../$(TOOLS)/golangci-lint run

.PHONY: generate
generate: $(GENERATORS) ## Rewrite the CRD, RBAC, clients and reference pages from the Go types.
	hack/generate.sh

.PHONY: verify
verify: $(GENERATORS) ## Fail if a generated file is stale.
	hack/verify.sh

$(TOOLS)/crdgen: hack/tools/go.mod $(wildcard hack/tools/crdgen/*.go)
	go build -C hack/tools -o ../../$@ ./crdgen

$(TOOLS)/%: hack/tools/go.mod
	go build -C hack/tools -o ../../$@ $$(go list -C hack/tools tool | grep '/$*$$')
	@touch $@
