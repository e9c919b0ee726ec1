package project

import (
	"fmt"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// Limits are the project's bounds on reading from databases.
type Limits struct {
	Connections        int           `field:"connections" doc:"Source connections open at once, in all."`
	ConnectionsPerHost int           `field:"connections_per_host" doc:"Source connections open at once to one server."`
	ConnectTimeout     time.Duration `field:"connect_timeout" doc:"For a connection that sets no timeout of its own."`
	QueryTimeout       time.Duration `field:"query_timeout" doc:"For one source's query, where the extract sets no timeout."`
	StallTimeout       time.Duration `field:"stall_timeout" doc:"How long a link to any database may be silent while its server is not at work."`
	Bandwidth          string        `field:"bandwidth" doc:"The most to take from each source, such as 2MB/s."`
}

// BytesPerSecond reads Bandwidth. It is zero for no limit.
func (l Limits) BytesPerSecond() (int64, error) {
	if l.Bandwidth == "" {
		return 0, nil
	}
	size, perSecond := strings.CutSuffix(l.Bandwidth, "/s")
	bytes, err := units.ParseSize(size)
	if err != nil || !perSecond || bytes < 1000 || strings.Contains(size, "b") && size != strings.ToLower(size) { // Mb is megabits
		return 0, fmt.Errorf("bandwidth must be bytes a second, from 1kB/s up, such as 2MB/s: %q is not", l.Bandwidth)
	}
	return bytes, nil
}
