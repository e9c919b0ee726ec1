package mirror

import "testing"

func TestFirebirdAsAStore(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "postgres", "firebird")
	a := f.stores[0]
	a.exec(`CREATE TABLE orders (id int PRIMARY KEY, status char(10), amount numeric(18,4), note blob sub_type text); CREATE TABLE visits (n int);
INSERT INTO orders VALUES (1, 'pago', 10, 'ação'); INSERT INTO orders VALUES (2, 'pago', 90, NULL); INSERT INTO visits VALUES (7); INSERT INTO visits VALUES (7)`)
	f.runs("ORDERS +2 ~0 -0; VISITS +2 ~0 -0")
	f.runs("")
	a.exec("UPDATE orders SET note = 'AÇÃO' WHERE id = 1; DELETE FROM orders WHERE id = 2; DELETE FROM visits ROWS 1")
	f.runs("ORDERS +0 ~1 -1; VISITS +0 ~0 -1")
	f.to.holds(`"ID", "STATUS", "NOTE"`, "orders", "1|pago|AÇÃO")
	f.agrees()
}

func TestFirebirdAsATarget(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "firebird", "postgres")
	a := f.stores[0]
	a.exec(orders + "; INSERT INTO orders SELECT n, 'new', n FROM generate_series(4, 1000) AS n")
	f.runs("orders +1000 ~0 -0")
	f.runs("")
	a.exec("UPDATE orders SET status = 'PAID' WHERE id = 1; DELETE FROM orders WHERE id = 2; INSERT INTO orders VALUES (0, 'é', 0)")
	f.runs("orders +1 ~1 -1")
	f.to.holds("id, status", "orders WHERE id < 4", "0|é 1|PAID 3|open")
	f.agrees()
}
