package mirror

import (
	"strings"
	"testing"
)

func twoStores(t *testing.T, target string) *fleet {
	f := newFleet(t, target, "sqlite", "sqlite")
	for _, store := range f.stores {
		store.exec(orders)
	}
	return f
}

func (f *fleet) openFor(tenant string) *Mirror {
	f.Owner = tenant
	return f.open()
}

func TestTenantsThatStartTogetherDoNotShareASchema(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			f := twoStores(t, target)
			acme, zenith := f.openFor("acme"), f.openFor("zenith")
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
	f := twoStores(t, "sqlite")
	zenith, first := f.openFor("zenith"), f.openFor("acme")
	session, err := first.target.open(t.Context(), "")
	must(t, err)
	must(t, first.reserve(t.Context(), session))
	session.close(nil)
	second := f.openFor("acme")
	f.to.exec("DELETE FROM " + stateTable) // as the first does if it sees zenith's reservation
	_, err = zenith.Sync(t.Context(), f.sources[1])
	must(t, err)
	if _, err := second.Sync(t.Context(), f.sources[0]); err == nil || !strings.Contains(err.Error(), "the mirror of zenith") {
		t.Fatal(err)
	}
	f.to.holds("DISTINCT store", "orders", "b")
}
