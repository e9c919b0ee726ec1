package mirror

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// Source is a store.
type Source struct {
	Name string
	// Place tells it from another store with the same Name.
	Place string
	// Named means that the user chose the name, so the store keeps it when it moves.
	Named   bool
	Connect func(context.Context) (db.Conn, error)
	// pass is set where the log matters. It owns the connection.
	pass *pass
}

// fingerprint stands for the place, which may come from a secret.
func (s Source) fingerprint() string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(s.Place))) }

// checkPlace refuses a store that would replace the rows of another, only because their databases have one name.
func (s Source) checkPlace(entries []*entry) error {
	place := s.fingerprint()
	if s.Named || len(entries) == 0 || slices.ContainsFunc(entries, func(e *entry) bool { return e.Place == place }) {
		return nil
	}
	return fmt.Errorf("the target has the rows of a store named %[1]q at another address, and they would be replaced\n"+
		"if this is another store, give it its own name, as with ?name=south in a URL or Name=south in a key=value string\n"+
		"if it is the same store and has moved, give it the name %[1]q in that way", s.Name)
}
