package mirror

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestTenantsThatStartTogetherDoNotShareASchema(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			f := newFleet(t, target, "sqlite", "sqlite")
			for _, store := range f.stores {
				store.exec(orders)
			}
			f.Owner = "acme"
			acme := f.open()
			f.Owner = "zenith"
			zenith := f.open()
			_, err := acme.Sync(t.Context(), f.sources[0])
			must(t, err)
			if _, err := zenith.Sync(t.Context(), f.sources[1]); err == nil || !strings.Contains(err.Error(), "the mirror of acme") {
				t.Fatal(err)
			}
			f.to.holds("DISTINCT store", "orders", "a")
			f.Owner = "acme"
			f.runs("orders +3 ~0 -0")
		})
	}
}

func TestAFirstLoadThatWasCutKeepsOtherTenantsOut(t *testing.T) {
	f := newFleet(t, "sqlite", "sqlite")
	f.stores[0].exec("CREATE TABLE sales (id int PRIMARY KEY); INSERT INTO sales SELECT n FROM %s", f.stores[0].series(20_000))
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	var fetched int64
	f.Owner, f.Progress = "acme", func(_, _ string, rows int64) {
		if fetched += rows; fetched == 20_000 {
			kill()
		}
	}
	m := f.open()
	m.pieceTime = -time.Hour
	if _, err := m.Sync(ctx, f.sources[0]); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	f.Owner = "zenith"
	f.fails("the mirror of acme")
}
