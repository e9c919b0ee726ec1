// Package file has the nodes that read and write files.
package file

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/data/store/buckets"
	"github.com/starflow-etl/starflow/nodes"
)

// Types lists the package's node types.
func Types() []nodes.Type { return []nodes.Type{readType(), writeType()} }

// location is the fields that say where rows are kept.
type location struct {
	Path   nodes.Path `field:"path,required" doc:"A file or a folder, here or in a bucket. To read, it may have *, ? and **."`
	Format string     `field:"format" options:"csv|json|jsonl|parquet|xlsx|delta" doc:"The default is that of the path's extension."`
}

func (l location) format() formats.Format {
	return cmp.Or(formats.Format(l.Format), formats.FormatOf(string(l.Path)))
}

// check reports what cannot be read or written, and options that the format
// has no use for. Those are tagged with the formats that take them.
func (l location) check(report nodes.Report, options, defaults any) {
	if store.IsURL(string(l.Path)) {
		if err := buckets.Check(string(l.Path)); err != nil {
			report.Errorf("path", "%v", err)
		}
	}
	switch format := l.format(); {
	case !report.Known("path") || !report.Known("format") || l.Path == "":
	case format == "":
		report.Errorf("path", "needs format, since the path's extension names none\nuse csv, json, jsonl, parquet, xlsx or delta")
	default:
		given, plain := reflect.ValueOf(options), reflect.ValueOf(defaults)
		for _, field := range reflect.VisibleFields(given.Type()) {
			isSet := !field.Anonymous && !reflect.DeepEqual(given.FieldByIndex(field.Index).Interface(), plain.FieldByIndex(field.Index).Interface())
			if isSet && !strings.Contains(field.Tag.Get("formats"), string(format)) {
				report.Errorf("options", "the option %s does not apply to %s", field.Tag.Get("field"), format)
			}
		}
	}
}

func checkMark(report nodes.Report, option, value string) {
	if _, err := formats.Mark(option, value); err != nil && value != "" {
		report.Errorf("options", "%v", err)
	}
}

// delimiterOf gives a .tsv file its tabs.
func (l location) delimiterOf(option string) string {
	path, _ := store.CutParameters(string(l.Path))
	if option == "" && strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".tsv") {
		return "\t"
	}
	return option
}
