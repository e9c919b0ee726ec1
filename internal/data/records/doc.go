// Package records holds Starflow's conventions for Arrow data, and the tools
// that every reader and writer shares.
//
// A stream is an array.RecordReader: it has a schema even when it has no rows,
// and a record is valid until the next call of Next unless it is retained.
//
// Readers produce, and writers accept, these types:
//
//	boolean, int8…int64, uint8…uint64, float32, float64, utf8, binary, null
//	decimal128(p, s)         NaN is the value [DecimalNaN]
//	date32, timestamp[us]    zoneless; infinities are [DateInfinity], [TimestampInfinity] and their negations
//	timestamp[us, UTC]       an instant
//	time64[us]               a time of day
//	month_day_nano_interval  a length of time, such as MySQL's TIME
//	list, struct, map        of the above
//
// What Arrow cannot hold exactly travels as utf8, marked with a [Logical] type.
package records
