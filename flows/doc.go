// Package flows loads, checks, plans and runs Starflow's flows. The command line
// is a thin layer over it.
//
//	flow, err := flows.Load("flows/orders.yaml")
//	…
//	result, err := flows.Run(ctx, flow, flows.Options{Tenant: "acme"})
//
// Every result, log line and error that leaves the package has its secrets masked.
package flows
