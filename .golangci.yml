version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocritic:
      disabled-checks: [ifElseChain]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: early-return
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
    staticcheck:
      # ST1005: messages name products, and repeat Python's own wording.
      checks: [all, -ST1005, -ST1020, -ST1021, -ST1022]
    depguard:
      rules:
        starlark:
          files: ["!**/host/**", "!**/starlib/**", "!**/internal/lang/py/**"]
          deny:
            - {pkg: go.starlark.net, desc: only the script host imports Starlark}
            - {pkg: github.com/starflow-etl/starflow/internal/lang/py, desc: scripts are reached through package host}
        postgres:
          files: ["!**/internal/data/db/postgres/**", "!**/internal/dev/testdb/**", "!**/tdstest/**"]
          deny: [{pkg: github.com/jackc/pgx, desc: only its own package imports a driver}]
        mysql:
          files: ["!**/internal/data/db/mysql/**", "!**/internal/dev/testdb/**"]
          deny: [{pkg: github.com/go-sql-driver/mysql, desc: only its own package imports a driver}]
        sqlite:
          files: ["!**/internal/data/db/sqlite/**", "!**/internal/history/**", "!**/internal/dev/testdb/**"]
          deny: [{pkg: github.com/mattn/go-sqlite3, desc: only its own package imports a driver}]
        sqlserver:
          files: ["!**/internal/data/db/sqlserver/**"]
          deny: [{pkg: github.com/microsoft/go-mssqldb, desc: only its own package imports a driver}]
        firebird:
          files: ["!**/internal/data/db/firebird/**"]
          deny: [{pkg: github.com/nakagami/firebirdsql, desc: only its own package imports a driver}]
        duckdb:
          files: ["!**/internal/data/engine/**"]
          deny: [{pkg: github.com/duckdb, desc: only the engine imports DuckDB}]
        studio:
          files: ["!**/cmd/**", "!**/internal/app/studio/**"]
          deny: [{pkg: github.com/starflow-etl/starflow/internal/app/studio, desc: "imports go one way: cmd, Studio, flows"}]
        temporal:
          files: ["!**/internal/app/cluster/**", "!$test"]
          deny: [{pkg: go.temporal.io, desc: only the cluster imports Temporal}]
        clouds:
          files: ["!**/internal/data/store/**"]
          deny:
            - {pkg: gocloud.dev, desc: only package buckets imports a cloud's client}
        below-flows:
          files: ["!$test", "!**/cmd/**", "!**/flows/**", "!**/internal/app/server/**", "!**/internal/app/studio/**"]
          deny: [{pkg: github.com/starflow-etl/starflow/flows, desc: "imports go one way: cmd, flows, nodes, the rest"}]
        below-nodes:
          files: ["!$test", "!**/cmd/**", "!**/flows/**", "!**/nodes/**", "!**/internal/builtin/**"]
          deny: [{pkg: github.com/starflow-etl/starflow/nodes, desc: "imports go one way: cmd, flows, nodes, the rest"}]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
