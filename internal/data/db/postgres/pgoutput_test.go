package postgres

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// TestAnyChangeIsNoticed gives rows that make no sense. They must yield a key, a doubt or an error.
func TestAnyChangeIsNoticed(t *testing.T) {
	const relationMessage = "R\x00\x00\x00\x07s\x00t\x00d\x00\x01" + "\x01k\x00\x00\x00\x00\x17\xff\xff\xff\xff"
	rapid.Check(t, func(t *rapid.T) {
		table := &core.TableChanges{Key: []string{"k"}}
		d := &pgoutput{changes: &core.Changes{Limit: 1 << 20}, byLeaf: map[string]*core.TableChanges{"7": table}, relations: map[uint32]*relation{}, show: core.UTF8.Show}
		if err := d.read([]byte(relationMessage)); err != nil {
			t.Fatal(err)
		}
		message := rapid.SampledFrom([]string{"I", "U", "D", "?"}).Draw(t, "kind") + "\x00\x00\x00\x07"
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom([]string{"N\x00\x01", "t\x00\x00\x00\x011", "u", "n", "t\xff\xff\xff\xff", "\x00"}), 1, 5).Draw(t, "pieces") {
			message += piece
		}
		if err := d.read([]byte(message)); err == nil && !table.Unknown && len(table.Keys()) == 0 {
			t.Fatal("the change passed unseen")
		}
	})
}

func TestSnapshotSeesAcrossTheWrapOfNumbers(t *testing.T) {
	s := parseSnapshot("4294967290:4294967301:4294967290,4294967299")
	for xid, want := range map[uint32]bool{4294967289: true, 4294967290: false, 4294967295: true, 3: false, 4: true, 5: false, 6: false} {
		if s.sees(xid) != want {
			t.Errorf("transaction %d: seen should be %v", xid, want)
		}
	}
}
