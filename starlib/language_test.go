package starlib_test

import (
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

// TestLanguageModules covers the modules that extend the language: dataclasses, enum, typing and the like.
func TestLanguageModules(t *testing.T) { pytest.Run(t, starlib.Library(), "testdata/language/*.py") }
