// Starflow is an ETL engine: scripts configure a run, and a graph of nodes moves the rows.
package main

import "github.com/starflow-etl/starflow/cmd/cli"

func main() { cli.Main() }
