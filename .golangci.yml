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
          files: ["!**/internal/data/db/sqlite/**", "!**/internal/runtime/history/**", "!**/internal/runtime/ledger/**", "!**/internal/dev/testdb/**"]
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
          files: ["!$test", "!**/cmd/**", "!**/flows/**", "!**/internal/app/**", "!**/internal/dev/**"]
          deny:
            - {pkg: github.com/starflow-etl/starflow/flows$, desc: "imports go one way: cmd, app, flows, runtime, data"}
            - {pkg: github.com/starflow-etl/starflow/internal/app, desc: "imports go one way: cmd, app, flows, runtime, data"}
        below-runtime:
          files: ["**/internal/base/**", "**/internal/lang/**", "**/internal/data/**", "!$test"]
          deny: [{pkg: github.com/starflow-etl/starflow/internal/runtime, desc: "imports go one way: cmd, app, flows, runtime, data"}]
        no-node-types:
          files: ["**/internal/runtime/**", "!$test"]
          deny: [{pkg: github.com/starflow-etl/starflow/nodes/, desc: the runtime knows a node only by its traits}]
        pure:
          files: ["**/internal/runtime/plan/**", "**/internal/runtime/resume/**", "!$test"]
          deny:
            - {pkg: os$, desc: plan and resume reach nothing outside}
            - {pkg: github.com/starflow-etl/starflow/internal/data, desc: plan and resume reach nothing outside}
            - {pkg: github.com/starflow-etl/starflow/internal/runtime/exec, desc: plan and resume reach nothing outside}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
