package mirror

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/mask"
)

func hashed(key, text string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

const people = `CREATE TABLE people (id int PRIMARY KEY, email varchar(30), card varchar(20), photo varchar(9));
INSERT INTO people VALUES (1, 'ana@example.com', '4111222233334444', 'png'), (2, 'bo@example.com', NULL, 'jpg')`

func TestMasksAddedLaterLeaveNoClearValue(t *testing.T) {
	eachPair(t, func(t *testing.T, f *fleet, a *place) {
		f.Deletes = Mark
		a.exec(people)
		f.run()
		a.exec("DELETE FROM people WHERE id = 2")
		f.run()

		f.MaskKey = "one"
		f.Settings = []Settings{{Pattern: "people", Drop: []string{"photo"}, Masks: []Mask{
			{"EMAIL", mask.Rule{Kind: mask.Hash}}, {"card", mask.Rule{Kind: mask.KeepLast, Keep: 4}},
		}}}
		f.runs("people +0 ~1 -0")
		f.to.holds("id, email, card, photo", "people", "1|"+hashed("one", "ana@example.com")+"|************4444|NULL 2|NULL|NULL|NULL")
		f.runs("")
		f.agrees()

		before := f.to.rows(HashColumn, "people", "WHERE id = 1")
		f.MaskKey = "two"
		f.runs("people +0 ~1 -0")
		f.to.holds("email", "people WHERE id = 1", hashed("two", "ana@example.com"))
		if slices.Equal(before, f.to.rows(HashColumn, "people", "WHERE id = 1")) {
			t.Error("the stored hash does not depend on the key")
		}
	})
}

func TestAMaskedKey(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		f.Deletes, f.MaskKey = Mark, "one"
		f.Settings = []Settings{{Pattern: "*", Masks: []Mask{{"id", mask.Rule{Kind: mask.Hash}}}}}
		a.exec("CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t SELECT n, n FROM %s", a.series(200))
		f.run()
		a.exec("UPDATE t SET n = 0 WHERE id = 7")
		f.runs("t +0 ~1 -0")
		f.MaskKey = "two"
		f.runs("t +0 ~200 -0")
		f.to.holds("count(*)", "t", "200")
		f.to.holds("id", "t WHERE n = 0", hashed("two", "7"))

		f.Settings[0].Masks[0].Rule.Kind = mask.Null
		f.fails(`"id" is part of its key`, "mask it with hash")
	})
}

func TestAMaskMustFindItsColumn(t *testing.T) {
	f := newFleet(t, "sqlite", "sqlite", "sqlite")
	f.stores[0].exec("CREATE TABLE people (id int PRIMARY KEY)")
	f.stores[1].exec(people)
	f.Settings = []Settings{{Pattern: "people", Masks: []Mask{{"emial", mask.Rule{Kind: mask.Hash}}}}}
	f.fails("needs mask_key")
	f.MaskKey = "key"
	f.fails(`mask: no store has a column "emial"`, `did you mean "email"?`)
	f.Settings[0].Masks[0].Column = "email"
	f.runs("people +2 ~0 -0")
}

func TestAnErrorShowsNoClearValue(t *testing.T) {
	f := newFleet(t, "sqlite", "mysql")
	f.stores[0].exec("SET sql_mode = ''; CREATE TABLE people (born date); INSERT INTO people VALUES ('1985-07-00')")
	f.MaskKey, f.Settings = "key", []Settings{{Pattern: "people", Masks: []Mask{{"born", mask.Rule{Kind: mask.Year}}}}}
	if err := f.failure(`column "born"`, "is on no calendar"); strings.Contains(err.Error(), "1985") {
		t.Error(err)
	}
}

func TestMaskingANumberLater(t *testing.T) {
	eachPair(t, func(_ *testing.T, f *fleet, a *place) {
		a.exec(orders)
		f.run()
		f.MaskKey, f.Settings = "key", []Settings{{Pattern: "orders", Masks: []Mask{{"id", mask.Rule{Kind: mask.Hash}}}}}
		if f.to.kind == "sqlite" || f.to.kind == "lake" {
			f.fails(`makes text of column "id"`, "drop orders in the target")
			return
		}
		f.runs("orders +0 ~3 -0")
		f.to.holds("id", "orders WHERE amount = 5", hashed("key", "3"))
	})
}
