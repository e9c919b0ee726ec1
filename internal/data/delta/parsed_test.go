package delta

import (
	"fmt"
	"os"
	"testing"
	"time"
)

func TestACheckpointWithStatisticsAsStructs(t *testing.T) {
	f := newFixture(t)
	f.write(appending.by("day", "instant"), everyType)
	f.configure(fmt.Sprintf(`"delta.checkpointInterval":"2",%q:"true",%q:"false"`, statsAsStruct, statsAsJSON))
	f.write(appending, "SELECT 9 AS id")
	before := f.snapshot().Files
	f.write(appending, "SELECT 10 AS id")
	for version := range int64(2) { // so that only the checkpoint can serve
		_ = os.Remove(f.table().store.Location(logKey(version, "json")))
	}
	checkpoint := readParquet(f.table().store.Location(logKey(2, "checkpoint.parquet")))
	f.expect("typed columns", f.show(`SELECT a.stats, a.partitionValues_parsed.day, a.partitionValues_parsed.instant, a.stats_parsed.numRecords,
		a.stats_parsed.maxValues.exact, a.stats_parsed.minValues.zoneless, a.stats_parsed.nullCount.big
		FROM (SELECT "add" AS a FROM `+checkpoint+`) WHERE a.stats_parsed.minValues.id = 7`),
		"NULL|0001-01-01|2026-03-01 11:00:00.0009+00:00|1|1234567890123456.12345678901234|2026-03-01 08:00:00.0009|0")
	for i, file := range before {
		was, is := file.statistics(), f.snapshot().Files[i].statistics()
		f.expect("a bound that a float would round", len(is.MaxValues["exact"]), "0")
		for _, name := range []string{"id", "big", "share", "zoneless", "C/n / msn: (a, b)"} {
			f.expect(name+" read back", fmt.Sprintf("%s %s %s", is.MinValues[name], is.MaxValues[name], is.NullCount[name]),
				fmt.Sprintf("%s %s %s", was.MinValues[name], was.MaxValues[name], was.NullCount[name]))
		}
	}
	f.expect("what delta-rs reads", f.deltaRS(`show("SELECT id FROM t WHERE id > 7 OR exact > 1234567890123456.1")`), "10; 7; 8; 9")
}

func TestAnInstantPartitionWithNoZoneIsInItsWriters(t *testing.T) {
	f := newFixture(t)
	f.write(appending.by("sold", "seen"), "SELECT 1 AS id, TIMESTAMPTZ '2026-03-01 08:00:00+00' AS sold, TIMESTAMP '2026-03-01 09:00:00' AS seen")
	f.edit(0, `"seen":"2026-03-01 09:00:00.000000","sold":"2026-03-01T08:00:00.000000Z"`, `"seen":"2026-03-01 09:00:00","sold":"2026-03-01 08:00:00"`)
	const sql = "SELECT hour(sold), hour(seen) FROM t WHERE sold > '2026-03-01 07:00:00+00'"
	f.expect("in UTC", f.query(sql), "8|9")
	f.env.Zone = must(time.LoadLocation("America/Sao_Paulo"))
	f.expect("elsewhere", f.query(sql), "error: partition_timezone")
	f.configure(`"` + zoneProperty + `":"America/Sao_Paulo"`)
	f.expect("by the table's property", f.query(sql), "11|9")
	f.env.PartitionZone = must(time.LoadLocation("America/Manaus"))
	f.expect("by the option", f.query(sql), "12|9")
}
