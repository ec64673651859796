MODULES := . $(patsubst %/go.mod,%,$(wildcard examples/go.mod))
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BUILD    = -trimpath -ldflags '$(STRIP) -X github.com/amber-graph/amber/internal/cli.version=$(VERSION)'
TARGETS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

WEB      := internal/transport/web
GRAPHIQL := $(WEB)/static/npm/graphiql.js
CLIENT   := examples/typescript
PACKAGE  := clients/typescript
PEERS    := bench/peer
TSC      := node_modules/typescript/package.json
NPM_CI   := npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error

# The tests that run on both engines: those that open a page, apart from signing in and the build without npm.
PAGE_TESTS = $(filter-out signin.test.js cdn.test.js,$(shell cd e2e && grep -lE 'support/(browser|history|playground)\.js' *.test.js))

# Runs a command in every Go module, and fails if it failed in any.
each-module = status=0; for module in $(MODULES); do (cd $$module && $(1)) || status=1; done; exit $$status

.PHONY: fuzz soak help run build install dist test lint typecheck e2e generate bench

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: build ## Serve a demo on SQLite, with the Playground at http://127.0.0.1:8080
	bin/amber serve --demo

build: $(GRAPHIQL) ## Build bin/amber
	CGO_ENABLED=0 go build $(BUILD) -o bin/amber ./cmd/server

install: build ## Copy amber to where `go install` puts programs
	bin="$$(go env GOBIN)"; bin="$${bin:-$$(go env GOPATH | cut -d: -f1)/bin}"; \
		mkdir -p "$$bin" && install bin/amber "$$bin/amber"

dist: STRIP := -s -w
dist: $(GRAPHIQL) ## Put static archives in dist/ (TARGETS=linux-amd64 picks some; Windows needs zip)
	rm -rf dist
	set -e; for target in $(TARGETS); do \
		name='amber-$(VERSION)'-$$target; mkdir -p dist/$$name; cp LICENSE dist/$$name; \
		export CGO_ENABLED=0 GOOS=$${target%-*} GOARCH=$${target#*-}; \
		go build $(BUILD) -o dist/$$name/amber$$(go env GOEXE) ./cmd/server; \
		(cd dist; if [ $$GOOS = windows ]; then zip -qr $$name.zip $$name; else tar -czf $$name.tar.gz $$name; fi; rm -r $$name); \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) amber-* > SHA256SUMS

test: ## Test on SQLite and, if it is installed, PostgreSQL (TESTFLAGS=-race adds flags)
	$(call each-module,go test $(TESTFLAGS) ./...)
	@go test $(TESTFLAGS) -count=1 -v -run TestDatabasesAreSeparate ./internal/testing/pgtest | \
		sed -n 's/.*\(PostgreSQL was skipped\)/NOTE: \1/p'

lint: ## Run golangci-lint
	linter="$$(go tool -modfile=tools/go.mod -n golangci-lint)" || exit; $(call each-module,"$$linter" run)

typecheck: $(WEB)/$(TSC) e2e/$(TSC) $(PACKAGE)/$(TSC) $(PEERS)/$(TSC) ## Check the types of all the JavaScript (needs npm)
	cd $(WEB) && npm run --silent typecheck
	cd $(PACKAGE) && npm run --silent typecheck
	cd e2e && npm run --silent typecheck
	cd $(PEERS) && npm run --silent typecheck

e2e: build e2e/$(TSC) $(CLIENT)/$(TSC) $(PACKAGE)/$(TSC) ## Test the pages and the clients (needs npm, Chromium, Firefox and nginx)
	cd $(CLIENT) && npm run --silent build
	cd e2e && npm test --silent -- *.test.js
	@postgres="$$(go run ./internal/testing/pgtest/tempdb </dev/null)" || exit; [ -z "$$postgres" ] || \
		{ echo "The pages again, on PostgreSQL"; cd e2e && AMBER_TEST_ENGINE=postgres npm test --silent -- $(PAGE_TESTS); }

generate: ## Regenerate the ent and gqlgen code
	go generate ./...

fuzz: ## Fuzz every parser (FUZZTIME=5m each, FUZZJOBS=1 at a time)
	@git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's|/[^/]*:func | |' | xargs -n 2 -P $(or $(FUZZJOBS),1) \
		sh -c 'go test -run "^$$" -fuzz "^$$1$$" -fuzztime $(or $(FUZZTIME),5m) "./$$0"'

soak: ## Kill servers and PostgreSQL under load, and run ten minutes of mixed load (about 15 minutes)
	go test -count=1 -timeout 60m -v ./tests/soak -long

bench: ## Run the benchmarks (ONLY=point,history picks some; BENCHFLAGS=-help lists more)
	CGO_ENABLED=0 go run ./bench $(if $(ONLY),-only '$(ONLY)') $(BENCHFLAGS)

# Amber builds without these files, so failing to get them only earns a note.
# The target is copied last: its presence tells the server that all are there.
$(GRAPHIQL): $(WEB)/package-lock.json
	@echo "Installing GraphiQL for the Playground"
	@(cd $(WEB) && command -v npm && $(NPM_CI) --omit=dev --fetch-retries=0 --fetch-timeout=30000 && \
		mkdir -p static/npm && \
		cp node_modules/react/umd/react.production.min.js static/npm/react.js && \
		cp node_modules/react-dom/umd/react-dom.production.min.js static/npm/react-dom.js && \
		cp node_modules/graphiql/dist/style.css static/npm/graphiql.css && \
		cp node_modules/graphiql/dist/index.umd.js static/npm/graphiql.js) >/dev/null || \
		echo "NOTE: npm is missing or failed, so the Playground will load GraphiQL from a CDN, which needs the internet."

%/$(TSC): %/package-lock.json
	cd $* && $(NPM_CI) --include=dev
