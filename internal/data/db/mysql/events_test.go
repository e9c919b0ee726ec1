package mysql

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

func TestStatementsThatChangeTables(t *testing.T) {
	for sql, want := range map[string]bool{
		"TRUNCATE shop.orders": true, "/*!40000 ALTER TABLE `Shop`.`ORDERS` DISABLE KEYS */": true, "-- note\n/* x */ DELETE FROM shop.other": true,
		"/* BEGIN */ UPDATE shop.other SET a = 1 /* */ COMMIT": true, "/**/ UPDATE shop.other SET a = 1 /* */ COMMIT": true, "XA COMMIT X'78',X'',1": true,
		"TRUNCATE shop.orders2": false, "DROP TABLE shop.old_orders": false, "TRUNCATE shop2.orders": false, "DELETE FROM orders": false,
		"# Dummy event": false, "SAVEPOINT shop": false, "GRANT ALL ON shop.orders TO x": false,
	} {
		s := newSpool(t.TempDir())
		if err := s.add(event{kind: queryEvent, body: append(make([]byte, 14), sql...)}); err != nil {
			t.Fatal(err)
		}
		orders := &core.TableChanges{Table: &core.SourceTable{TableName: core.TableName{Name: "orders"}}}
		tracker := &tracker{database: "shop", changes: &core.Changes{Tables: []*core.TableChanges{orders}}}
		if err := s.each("shop", 0, tracker.read); err != nil || orders.Unknown != want {
			t.Errorf("%s: doubted is %v, want %v (%v)", sql, orders.Unknown, want, err)
		}
	}
}

// TestAnyRowsAreNoticed gives rows that make no sense. They must yield a key or a doubt, and never pass unseen.
func TestAnyRowsAreNoticed(t *testing.T) {
	small := rapid.SliceOfN(rapid.ByteRange(0, 9), 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(rapid.SampledFrom([]byte{1, 3, 4, 7, 8, 10, 13, 15, 16, 17, 18, 19, 245, 246, 252, 254}), 1, 2).Draw(t, "types")
		details := small.Draw(t, "details")
		tableMap := append(append(make([]byte, 8), "\x01s\x00\x01t\x00"...), byte(len(kinds)))
		tableMap = append(append(append(tableMap, kinds...), byte(len(details))), details...)
		rows := append(append(make([]byte, 8), byte(len(kinds))), rapid.SliceOfN(rapid.Byte(), 3, 40).Draw(t, "rows")...)
		s := newSpool("")
		s.mapped = map[uint64]int{}
		for _, e := range []event{{kind: tableMapEvent, body: tableMap}, {kind: rapid.ByteRange(23, 25).Draw(t, "kind"), body: rows}} {
			if err := s.add(e); err != nil {
				t.Fatal(err)
			}
		}
		table := &core.TableChanges{Key: []string{"k"}}
		tracker := &tracker{changes: &core.Changes{Limit: 1 << 20}, tables: map[string]*tracked{"t": {
			changes: table, width: len(kinds), key: []keyColumn{{dataType: "binary"}}, before: make([][]byte, 1), after: make([][]byte, 1), texts: []byte{},
		}}}
		if err := s.each("s", 0, tracker.read); err != nil || !table.Unknown && len(table.Keys()) == 0 {
			t.Fatalf("the rows passed unseen (%v)", err)
		}
	})
}
