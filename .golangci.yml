version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets:
      - std-error-handling
    rules:
      # gqlgen dictates these names, and one comment covers them all.
      - path: ^graph/(scalar/enums|shape/connections)\.go$
        text: "^exported:"

  settings:
    errcheck:
      exclude-functions:
        # It has reported the fault that it returns.
        - (github.com/amber-graph/amber/internal/exact.Value).Refuse
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports run one way, and each rule below holds a part of it:
    # cmd/server → cli → server → doors → use cases → database, ent.
    # Tests are exempt, since they go in through the doors.
    depguard:
      rules:
        # Pure functions, which every layer may import.
        rules:
          list-mode: lax
          files:
            - "**/internal/{access,approval,declaration,exact,fault,lifecycle,model,node,optional,page,prompt,provider,source,textdiff,tokens,tool}/**"
            - "!$test"
          allow:
            - github.com/amber-graph/amber/internal/access
            - github.com/amber-graph/amber/internal/approval
            - github.com/amber-graph/amber/internal/declaration
            - github.com/amber-graph/amber/internal/exact
            - github.com/amber-graph/amber/internal/fault
            - github.com/amber-graph/amber/internal/lifecycle
            - github.com/amber-graph/amber/internal/model
            - github.com/amber-graph/amber/internal/node
            - github.com/amber-graph/amber/internal/optional
            - github.com/amber-graph/amber/internal/page
            - github.com/amber-graph/amber/internal/prompt
            - github.com/amber-graph/amber/internal/provider
            - github.com/amber-graph/amber/internal/textdiff
            - github.com/amber-graph/amber/internal/tokens
            - github.com/amber-graph/amber/internal/tool
          deny:
            - pkg: github.com/amber-graph/amber
              desc: rules import only each other
            - pkg: database/sql
              desc: rules know no storage
            - pkg: entgo.io/ent
              desc: rules know no storage
            - pkg: net/http
              desc: rules know no transport
            - pkg: github.com/99designs/gqlgen
              desc: rules know no transport
        # Use cases and storage.
        below-doors:
          list-mode: lax
          files:
            - "**/internal/{account,capture,content,conversation,history,transcript,database}/**"
            - "**/ent/{*.go,schema/*.go}"
            - "!$test"
          deny:
            - pkg: github.com/amber-graph/amber/graph
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/resolvers
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/gqlhttp
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/rest
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/web
              desc: imports run one way
            - pkg: github.com/99designs/gqlgen
              desc: only doors know a transport
            - pkg: net/http
              desc: only doors know a transport
        # Storage knows no use case.
        storage:
          list-mode: lax
          files:
            - "**/internal/database/**"
            - "**/ent/{*.go,schema/*.go}"
            - "!$test"
          deny:
            - pkg: github.com/amber-graph/amber/internal/account
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/capture
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/conversation
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/history
              desc: imports run one way
            - pkg: github.com/amber-graph/amber/internal/transcript
              desc: imports run one way
        # Doors parse, call a use case and print.
        doors:
          list-mode: lax
          files:
            - "**/internal/{cli,demo,server,gqlhttp,rest,web,wire}/**"
            - "**/{graph,resolvers}/{*.go,*/*.go}"
            - "!$test"
          deny:
            - pkg: github.com/amber-graph/amber/ent
              desc: a door calls a use case
            - pkg: entgo.io/ent
              desc: a door calls a use case
        # Only the command line and test rigs start a server.
        below-server:
          list-mode: lax
          files:
            - "$all"
            - "!**/internal/{cli,server}/**"
            - "!**/internal/*test/**"
            - "!**/{bench,examples}/**"
            - "!$test"
          deny:
            - pkg: github.com/amber-graph/amber/internal/server$
              desc: imports run one way
        # Only main and test rigs run the command line.
        below-cli:
          list-mode: lax
          files:
            - "$all"
            - "!**/cmd/server/**"
            - "!**/internal/*test/**"
            - "!**/{bench,examples}/**"
            - "!$test"
          deny:
            - pkg: github.com/amber-graph/amber/internal/cli$
              desc: imports run one way
        # Signals and one call.
        main:
          list-mode: lax
          files:
            - "**/cmd/server/**"
            - "!$test"
          allow:
            - github.com/amber-graph/amber/internal/cli$
          deny:
            - pkg: github.com/amber-graph/amber
              desc: main only runs the command line

formatters:
  enable:
    - gofumpt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/amber-graph/amber

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
