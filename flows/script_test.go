package flows_test

import (
	"testing"

	"github.com/starflow-etl/starflow/flows"
)

func TestAStoreWhoseNameIsCutFromASecretIsNamedInErrors(t *testing.T) {
	p := newProject(t, "nodes:\n"+script("a", `variables = {"Stores": [f"sqlite:{name}.db" for name in ENV_NAMES.split(",")], "Key": ENV_KEY[2:]}
print(variables["Key"])`)+`
- {id: rows, type: extract, connection_variable: Stores, source_column: store, table: t}
- {id: save, type: write, inputs: [rows], path: out.csv}
-- .env --
ENV_NAMES=northshop,southshop
ENV_KEY=dummy-s3cretvalue
`)
	p.sqlite("northshop", "CREATE TABLE t (a)")
	p.sqlite("southshop", "CREATE TABLE other (a)")
	result, failure := p.fails(`source "southshop"`)
	p.lacks(asJSON(result)+failure.Error()+p.log.String(), "s3cretvalue")
}

func TestNotebooksAsConfiguratorAndScript(t *testing.T) {
	p := newProject(t, `nodes:
  - {id: setup, type: configurator, script_file: setup.ipynb}
  - {id: rows, type: sql, query: "SELECT i FROM range({Count}) t(i)"}
  - {id: twice, type: script, inputs: [rows], script_file: twice.ipynb}
  - {id: save, type: load, inputs: [twice], connection: "sqlite:dw.db", table: t}
-- setup.ipynb --
{"cells": [{"cell_type": "code", "source": "count = 3"}, {"cell_type": "code", "source": "variables = {'Count': count}\npassword = 'written'"}]}
-- twice.ipynb --
{"cells": [{"cell_type": "markdown", "source": "# Twice"}, {"cell_type": "code", "source": "print(len(input_0))\noutput = input_0 * 2"}]}
`)
	p.run()
	p.holds(p.sqlite("dw"), "SELECT sum(i) FROM t", "6")
	p.contains(p.log.String(), "[cell 2] 3")
	p.contains(asJSON(flows.Check(p.load(), p.Options)), "cell 2, line 2: a password is written here")
}
