// Package data holds the descriptions of the database engines below it. It
// imports nothing, so that any layer may read them: see package dbspec.
package data

import "embed"

// Engines has the file db/NAME/engine.yaml for each engine.
//
//go:embed db/*/engine.yaml
var Engines embed.FS
