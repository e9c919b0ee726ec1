package blueprint

import (
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
)

// Describe gives the declarations of a flow file, which may use further types.
func Describe(types ...nodes.Type) Language {
	declared := bind.Language(slices.Concat(flows.Types(), types))
	described := Language{Flow: describeFields(declared.Flow), Param: describeFields(declared.Param), Common: describeFields(declared.Common)}
	roles := map[nodes.Role]string{nodes.Rows: "rows", nodes.Sink: "sink", nodes.Configurator: "configurator", nodes.Control: "control"}
	for _, kind := range declared.Types {
		described.Types = append(described.Types, Type{
			Name: kind.Name, Doc: kind.Doc, Role: roles[kind.Role],
			MinInputs: kind.Inputs.Min, MaxInputs: kind.Inputs.Max, Fields: describeFields(kind.Fields()),
		})
	}
	return described
}

func describeFields(fields []nodes.Field) []Field {
	described := make([]Field, len(fields))
	for i, field := range fields {
		if field.Kind == nodes.KindObject && len(field.Fields) == 0 {
			field.Kind = nodes.KindValue
		}
		described[i] = Field{
			Name: field.Name, Doc: field.Doc, Kind: string(field.Kind), Required: field.Required,
			InFile: field.InFile, Options: field.Options, Fields: describeFields(field.Fields),
		}
		switch fallback := field.Default.(type) {
		case nil:
		case time.Duration:
			described[i].Default = units.Duration(fallback)
		case nodes.Size:
			described[i].Default = fmt.Sprintf("%dMiB", fallback>>20)
		case nodes.SQL:
			described[i].Default = fallback.Text
		default:
			described[i].Default = fmt.Sprint(fallback)
		}
		if field.Item != nil {
			described[i].Item = &describeFields([]nodes.Field{*field.Item})[0]
		}
	}
	return described
}

// Passwords lists the passwords and tokens in the environment and the env files of the project in dir.
// It covers every tenant, where a run masks only its own tenant's secrets.
func Passwords(dir string, environ []string) (passwords []string) {
	found, _ := project.Find(dir) // what can be read of a faulty project still counts
	for _, tenant := range append(found.Tenants(), "") {
		view, err := found.View(tenant, environ)
		if err != nil {
			continue
		}
		for name, value := range view.Env {
			passwords = append(passwords, connstr.Passwords(value)...)
			if bind.LooksSecret(name) {
				passwords = append(passwords, value)
			}
		}
	}
	return passwords
}
