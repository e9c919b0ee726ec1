package mirror

import (
	"strings"
	"testing"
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
	f.Owner = "acme"
	f.cutFirstLoad()
	f.Owner = "zenith"
	f.fails("the mirror of acme")
}

func TestAReservationThatIsWithdrawnLetsNobodyIn(t *testing.T) {
	f := newFleet(t, "sqlite", "sqlite", "sqlite")
	for _, store := range f.stores {
		store.exec(orders)
	}
	f.Owner = "zenith"
	zenith := f.open()
	f.Owner = "acme"
	first := f.open()
	session, err := first.target.open(t.Context(), "")
	must(t, err)
	must(t, first.reserve(t.Context(), session))
	session.close(nil)
	second := f.open()
	f.to.exec("DELETE FROM " + stateTable) // as the first does if it sees zenith's reservation
	_, err = zenith.Sync(t.Context(), f.sources[1])
	must(t, err)
	if _, err := second.Sync(t.Context(), f.sources[0]); err == nil || !strings.Contains(err.Error(), "the mirror of zenith") {
		t.Fatal(err)
	}
	f.to.holds("DISTINCT store", "orders", "b")
}
