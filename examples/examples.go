// Package examples holds runnable projects. `starflow init` writes the one in stores.
package examples

import (
	"embed"
	"io/fs"
)

//go:embed stores/README.md stores/starflow.yaml stores/flows stores/tests
var files embed.FS

// Stores is a project that loads orders from several stores, on SQLite.
func Stores() fs.FS {
	project, _ := fs.Sub(files, "stores") // the name is valid
	return project
}
