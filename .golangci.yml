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
      - path: ^graph/shape/connections\.go$
        text: "^exported:"

  settings:
    errcheck:
      exclude-functions:
        # It has reported the fault that it returns.
        - (github.com/amber-graph/amber/internal/base/exact.Value).Refuse
    nolintlint:
      require-explanation: true
      require-specific: true

    # One rule for each layer: it imports itself and the layers above it in this list. Tests are exempt.
    depguard:
      rules:
        # Knows nothing of agents.
        base:
          list-mode: lax
          files: ["**/internal/base/**", "!$test"]
          allow:
            - github.com/amber-graph/amber/internal/base
          deny:
            - { pkg: github.com/amber-graph/amber, desc: base imports only base }
            - { pkg: database/sql, desc: base imports only base }
            - { pkg: entgo.io/ent, desc: base imports only base }
            - { pkg: net/http, desc: base imports only base }
            - { pkg: github.com/99designs/gqlgen, desc: base imports only base }
        # Pure functions: no SQL and no HTTP.
        rules:
          list-mode: lax
          files: ["**/internal/rules/**", "!$test"]
          allow:
            - github.com/amber-graph/amber/internal/base
            - github.com/amber-graph/amber/internal/rules
          deny:
            - { pkg: github.com/amber-graph/amber, desc: rules import only base and rules }
            - { pkg: database/sql, desc: rules import only base and rules }
            - { pkg: entgo.io/ent, desc: rules import only base and rules }
            - { pkg: net/http, desc: rules import only base and rules }
            - { pkg: github.com/99designs/gqlgen, desc: rules import only base and rules }
        # Rows, with no access check.
        store:
          list-mode: lax
          files: ["**/internal/store/**", "**/ent/**", "!$test"]
          allow:
            - github.com/amber-graph/amber/internal/base
            - github.com/amber-graph/amber/internal/rules
            - github.com/amber-graph/amber/ent
            - github.com/amber-graph/amber/internal/store
          deny:
            - { pkg: github.com/amber-graph/amber, desc: the store knows no service and no transport }
            - { pkg: net/http, desc: the store knows no service and no transport }
            - { pkg: github.com/99designs/gqlgen, desc: the store knows no service and no transport }
        # Checks access, and runs one transaction.
        service:
          list-mode: lax
          files: ["**/internal/service/**", "!$test"]
          allow:
            - github.com/amber-graph/amber/internal/base
            - github.com/amber-graph/amber/internal/rules
            - github.com/amber-graph/amber/ent
            - github.com/amber-graph/amber/internal/store
            - github.com/amber-graph/amber/internal/service
          deny:
            - { pkg: github.com/amber-graph/amber, desc: a service knows no transport and no driver }
            - { pkg: net/http, desc: a service knows no transport and no driver }
            - { pkg: github.com/99designs/gqlgen, desc: a service knows no transport and no driver }
            - { pkg: database/sql, desc: a service knows no transport and no driver }
        # Parses, calls one service and prints. It uses the store's types, and never the database.
        transport:
          list-mode: lax
          files: ["**/internal/transport/**", "**/{graph,resolvers}/{*.go,*/*.go}", "!$test"]
          allow:
            - github.com/amber-graph/amber/internal/base
            - github.com/amber-graph/amber/internal/rules
            - github.com/amber-graph/amber/internal/store/content
            - github.com/amber-graph/amber/internal/store/directory
            - github.com/amber-graph/amber/internal/store/history
            - github.com/amber-graph/amber/internal/store/transcript
            - github.com/amber-graph/amber/internal/service
            - github.com/amber-graph/amber/internal/transport
            - github.com/amber-graph/amber/graph
          deny:
            - { pkg: github.com/amber-graph/amber, desc: a transport calls a service }
            - { pkg: database/sql, desc: a transport calls a service }
            - { pkg: entgo.io/ent, desc: a transport calls a service }
        # Flags and wiring.
        entry:
          list-mode: lax
          files: ["**/cmd/server/**", "**/internal/{cli,server}/**", "!$test"]
          deny:
            - { pkg: github.com/amber-graph/amber/ent, desc: a command calls a service }
            - { pkg: entgo.io/ent, desc: a command calls a service }
            - { pkg: github.com/amber-graph/amber/internal/testing, desc: only tests import it }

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
