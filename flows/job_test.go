package flows_test

import (
	"encoding/base64"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/values"
)

const password = `s3,cr'et,Senha!`

// chinookFleet returns a project whose tenant has two MariaDB stores that hold Chinook, and a PostgreSQL warehouse.
func chinookFleet(t *testing.T, files string) (p *project, stores []string, warehouse string) {
	script, err := os.ReadFile("../../shared/public/chinook/Chinook_MySql.sql")
	if err != nil {
		t.Skip("../shared/public is absent")
	}
	_, tables, _ := strings.Cut(string(script), "USE `Chinook`;")
	var names []string
	var login *url.URL
	for range 2 {
		store := testdb.MySQL(t)
		testdb.Exec(t, store, tables)
		if stores, names = append(stores, store), append(names, path.Base(store)); login == nil {
			login, _ = url.Parse(testdb.User(t, store, password))
		}
		testdb.Exec(t, store, "GRANT SELECT ON "+path.Base(store)+".* TO "+login.User.Username())
	}
	warehouse = testdb.Postgres(t)
	p = newProject(t, files+`
-- starflow.yaml --
connections:
  warehouse: "{ENV_WAREHOUSE}"
  erp: "mysql://{ENV_MY_USER}:{ENV_MY_PASS}@{ENV_MY_HOST}:{ENV_MY_PORT}/`+names[0]+`"
tenants:
  acme: {variables: {DB_LIST: "`+strings.Join(names, ", ")+`"}, env_file: acme.env}
-- acme.env --
ENV_MY_PASS="`+password+`"
-- stores.py --
def dsn(name):
    return f"Driver=mysql;Server={ENV_MY_HOST};Port={ENV_MY_PORT};Database={name};Uid={ENV_MY_USER};Pwd={ENV_MY_PASS}"

names = [name.strip() for name in DB_LIST.split(",")]
print("connecting with", dsn(names[0]))
variables = {"DATABASES_CS": ",".join(dsn(name).replace(",", "\\,") for name in names)}
`)
	p.Tenant = "acme"
	p.Environ = []string{"ENV_WAREHOUSE=" + warehouse, "ENV_MY_HOST=" + login.Hostname(), "ENV_MY_PORT=" + login.Port(), "ENV_MY_USER=" + login.User.Username()}
	return p, stores, warehouse
}

const invoicesFlow = `
incremental: {target: save, column: invoicedate, initial: "2000-01-01 00:00:00"}
nodes:
  - {id: stores, type: configurator, script_file: stores.py}
  - id: lookback
    type: configurator
    script: |
      import datetime
      variables = {"Cutoff": (LastDataPoint - datetime.timedelta(days=3)).strftime("%Y-%m-%d %H:%M:%S")}
  - id: invoices
    type: extract
    connection_variable: DATABASES_CS
    source_column: store
    query: SELECT * FROM Invoice WHERE InvoiceDate > '{Cutoff}'
  - {id: save, type: load, inputs: [invoices], connection: warehouse, table: invoices, mode: upsert, keys: [store, InvoiceId]}
`

func TestMainJob(t *testing.T) {
	p, stores, warehouse := chinookFleet(t, invoicesFlow)
	p.equal(p.check(), "")
	result := p.run()
	p.equal(result.Nodes["save"].Rows, 824)
	p.holds(warehouse, `SELECT count(*), count(DISTINCT store), sum("Total") FROM invoices`, "824|2|4657.20")
	p.holds(warehouse, `SELECT DISTINCT "BillingCity" FROM invoices WHERE "BillingCity" LIKE 'S_o J%'`, "São José dos Campos")

	p.exec(stores[1], `INSERT INTO Invoice (InvoiceId, CustomerId, InvoiceDate, Total) SELECT 900, 1, max(InvoiceDate) - INTERVAL 2 DAY, 9.99 FROM Invoice`)
	for _, inserted := range []int{1, 0} {
		result = p.run()
		count, _ := result.Nodes["save"].Details.Get("inserted")
		p.equal(count, inserted)
		p.holds(warehouse, `SELECT count(*), count(*) FILTER (WHERE "InvoiceId" = 900) FROM invoices`, "825|1")
	}
}

func TestMappingJob(t *testing.T) {
	p, stores, warehouse := chinookFleet(t, `
nodes:
  - {id: mapping, type: extract, connection: erp, query: "SELECT * FROM mapping ORDER BY kind"}
  - id: generate
    type: configurator
    inputs: [mapping]
    script: |
      variables = {"People": " UNION ALL ".join(
          f"SELECT '{row['kind']}' AS kind, FirstName, Country FROM {row['source']} WHERE Country <> '{{skip}}'" for _, row in input_0.iterrows())}
  - {id: people, type: extract, connection: erp, query: "{People}"}
  - {id: save, type: load, inputs: [people], connection: warehouse, table: people, mode: overwrite}
params: {skip: {default: Brazil}}
`)
	p.exec(stores[0], `CREATE TABLE mapping (kind text, source text); INSERT INTO mapping VALUES ('client', 'Customer'), ('staff', 'Employee')`)
	p.equal(p.check(), "")
	p.run()
	p.run()
	p.holds(warehouse, `SELECT kind, count(*) FROM people GROUP BY 1 ORDER BY 1`, "client|54 staff|8")
}

func TestSecretsStayOut(t *testing.T) {
	p, stores, _ := chinookFleet(t, invoicesFlow)
	outline, err := flows.Plan(t.Context(), p.load(), p.Options)
	p.must(err)
	output := asJSON(outline) + asJSON(p.run())

	const wrong = "wr0ng,Pa55/w@rd"
	p.write("acme.env", "ENV_MY_PASS="+wrong)
	server, _ := url.Parse(stores[0])
	result, failure := p.fails("Access denied", server.Host)
	output += asJSON(result) + failure.Error() + p.log.String()
	p.contains(p.log.String(), "connecting with", "Pwd=***")

	// The same password, with its commas left unescaped.
	script, _ := os.ReadFile(p.dir + "/stores.py")
	p.write("stores.py", strings.Replace(string(script), `.replace(",", "\\,")`, "", 1))
	result, failure = p.fails("comma", `\,`)
	output += asJSON(result) + failure.Error()
	p.lacks(output, "cr'et", "Senha", "wr0ng", "Pa55", url.QueryEscape(wrong), base64.StdEncoding.EncodeToString([]byte(wrong)))
}

func TestCursorHasTheColumnsType(t *testing.T) {
	for _, c := range []struct{ column, value, want string }{
		{"date", "2026-03-01", "datetime.date(2026, 3, 1)"},
		{"timestamp", "2026-03-01 08:15:42.000123", "datetime.datetime(2026, 3, 1, 8, 15, 42, 123)"},
		{"timestamptz", "2026-03-01 02:00:00+00", "2026-02-28T23:00:00-03:00"},
		{"bigint", "9007199254740993", "9007199254740993"},
		{"numeric(30,4)", "12345678901234567890.1200", "Decimal('12345678901234567890.1200')"},
		{"text", "00042", "'00042'"},
	} {
		t.Run(c.column, func(t *testing.T) {
			warehouse := testdb.Postgres(t)
			p := newProject(t, `
timezone: America/Sao_Paulo
incremental: {column: at}
nodes:
  - id: show
    type: configurator
    script: |
      variables = {"Seen": LastDataPoint.isoformat() if getattr(LastDataPoint, "tzinfo", None) else repr(LastDataPoint)}
  - {id: rows, type: extract, connection: DW, query: "SELECT * FROM t WHERE at > {{LastDataPoint}}"}
  - {id: save, type: load, inputs: [rows], connection: DW, table: t}
`, "DW", `"`+warehouse+`"`)
			p.exec(warehouse, "CREATE TABLE t (at "+c.column+")")
			result, _ := p.fails("LastDataPoint", "incremental.initial")
			seen, _ := result.Variables.Get("Seen")
			p.equal(seen, "None")

			p.exec(warehouse, "INSERT INTO t VALUES ('"+c.value+"')")
			result = p.run()
			seen, _ = result.Variables.Get("Seen")
			p.equal(values.Text(seen), c.want)
			p.equal(result.Nodes["rows"].Rows, 0) // the database read the cursor back exactly
		})
	}
}
