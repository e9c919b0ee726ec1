package sqlserver

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	mssql "github.com/microsoft/go-mssqldb"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// Numbers of SQL Server's errors.
const (
	errorDateConversion = 241
	errorColumnInUse    = 5074
)

// isTransient lists deadlocks and lock time-outs, a database that is recovering,
// failing over or shutting down, and Azure SQL's limits and moves.
func isTransient(number int32) bool {
	return slices.Contains([]int32{
		596, 701, 921, 922, 927, 976, 983, 1204, 1205, 1222, 3960, 4221, 6005, 8645, 8651, 10928, 10929,
		17142, 17809, 18401, 40143, 40197, 40501, 40540, 40613, 49918, 49919, 49920,
	}, number)
}

// serverError is what the server reported for one request.
type serverError struct{ all []mssql.Error }

func (e serverError) Error() string {
	messages := make([]string, len(e.all))
	for i, one := range e.all {
		messages[i] = fmt.Sprintf("%s (SQL Server error %d)", one.Message, one.Number)
		if one.Number == errorDateConversion {
			messages[i] += " (if the timestamp has an offset and the column is a datetime, write CAST('{Name}' AS datetime2))"
		}
	}
	return strings.Join(messages, "; ")
}

func hasNumber(err error, number int32) bool {
	reported, _ := errors.AsType[serverError](err)
	return slices.ContainsFunc(reported.all, func(one mssql.Error) bool { return one.Number == number })
}

// classify words an error of the driver, and marks it if another attempt may succeed.
func classify(err error) error {
	if reported, ok := errors.AsType[mssql.Error](err); ok {
		all := reported.All
		if len(all) == 0 {
			all = []mssql.Error{reported}
		}
		if slices.ContainsFunc(all, func(one mssql.Error) bool { return isTransient(one.Number) }) {
			return db.Transient(serverError{all})
		}
		return serverError{all}
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return err
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return db.Transient(err)
	}
	if isLost(err) {
		// Not wrapped: no caller may take a cut connection's io.EOF for the end of its rows.
		return db.Transient(errors.New("the connection to SQL Server was lost: " + err.Error()))
	}
	return err
}

// isLost reads the text where the driver has flattened the cause into it.
func isLost(err error) bool {
	text := err.Error()
	return errors.As(err, new(net.Error)) || errors.As(err, new(mssql.StreamError)) || errors.Is(err, driver.ErrBadConn) ||
		strings.HasSuffix(text, io.EOF.Error()) || strings.Contains(text, "read tcp") || strings.Contains(text, "write tcp")
}
