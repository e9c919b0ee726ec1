package project

import "time"

// Limits are the project's bounds on reading from databases.
type Limits struct {
	Connections        int           `field:"connections" doc:"Source connections open at once, in all."`
	ConnectionsPerHost int           `field:"connections_per_host" doc:"Source connections open at once to one server."`
	ConnectTimeout     time.Duration `field:"connect_timeout" doc:"For a connection that sets no timeout of its own."`
	QueryTimeout       time.Duration `field:"query_timeout" doc:"For one source's query, where the extract sets no timeout."`
}
