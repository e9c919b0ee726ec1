package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
)

// Files says where an external table's files are, and how they are spelled. It is
// stored in the lake.
type Files struct {
	// Format is parquet, csv, json or delta.
	Format string   `json:"format"`
	URIs   []string `json:"uris"`
	// These are for CSV. SkipRows counts the lines before the data, header included.
	SkipRows   *int    `json:"skip_leading_rows,omitempty"`
	Delimiter  string  `json:"field_delimiter,omitempty"`
	Quote      string  `json:"quote,omitempty"`
	NullMarker *string `json:"null_marker,omitempty"`
	Encoding   string  `json:"encoding,omitempty"`
	// IgnoreUnknown lets the files have columns that the table does not declare.
	IgnoreUnknown bool `json:"ignore_unknown_values,omitempty"`
}

// option reads one option into the files. It is nil if the option changes no result.
type option func(f *Files, value any) error

func options() map[string]option {
	return map[string]option{
		"format": as(setFormat),
		"uris": func(f *Files, value any) error {
			if one, ok := value.(string); ok {
				value = []string{one}
			}
			if f.URIs, _ = value.([]string); len(f.URIs) == 0 || slices.Contains(f.URIs, "") {
				return errors.New("must be a list of paths, such as ['gs://bucket/raw/*.parquet']")
			}
			if slices.ContainsFunc(f.URIs, func(uri string) bool { return strings.Contains(uri, "://") && strings.Contains(uri, "?") }) {
				return errors.New("cannot have ? and parameters, since the lake would keep them\nset them under buckets in starflow.yaml")
			}
			return nil
		},
		"skip_leading_rows": as(func(f *Files, rows int64) error {
			if f.SkipRows = new(int(rows)); rows < 0 {
				return errors.New("cannot be negative")
			}
			return nil
		}),
		"field_delimiter": as(func(f *Files, mark string) error {
			if mark == "tab" || mark == `\t` {
				mark = "\t"
			}
			return setMark(&f.Delimiter, mark)
		}),
		"quote":                 as(func(f *Files, mark string) error { return setMark(&f.Quote, mark) }),
		"null_marker":           as(func(f *Files, marker string) error { f.NullMarker = &marker; return nil }),
		"encoding":              as(func(f *Files, name string) error { f.Encoding = strings.ReplaceAll(name, "_", "-"); return nil }),
		"ignore_unknown_values": as(func(f *Files, ignore bool) error { f.IgnoreUnknown = ignore; return nil }),
		"max_bad_records": as(func(_ *Files, count int64) error {
			if count != 0 {
				return errors.New("is not supported above 0: a bad row is always an error")
			}
			return nil
		}),
		"allow_jagged_rows": as(func(_ *Files, allow bool) error {
			if allow {
				return errors.New("is not supported: a short row is always an error")
			}
			return nil
		}),
		"allow_quoted_newlines": nil, "compression": nil, "description": nil, "friendly_name": nil, "labels": nil,
		"enable_list_inference": nil, "enum_as_string": nil, "hive_partition_uri_prefix": nil,
		"require_hive_partition_filter": nil, "max_staleness": nil, "metadata_cache_mode": nil,
	}
}

func as[T any](set func(*Files, T) error) option {
	return func(f *Files, value any) error {
		typed, ok := value.(T)
		if !ok {
			kinds := map[string]string{"string": "text in quotes", "int64": "a whole number", "bool": "true or false"}
			return errors.New("must be " + kinds[fmt.Sprintf("%T", typed)])
		}
		return set(f, typed)
	}
}

func setFormat(f *Files, name string) error {
	formats := map[string]string{
		"parquet": "parquet", "csv": "csv", "json": "json", "jsonl": "json", "newline_delimited_json": "json", "delta": "delta", "delta_lake": "delta",
	}
	if f.Format = formats[strings.ToLower(name)]; f.Format == "" {
		return fmt.Errorf("%s is not supported\nuse PARQUET, CSV, NEWLINE_DELIMITED_JSON or DELTA_LAKE", name)
	}
	return nil
}

func setMark(field *string, mark string) error {
	if *field = mark; len(mark) != 1 {
		return fmt.Errorf("%q is not supported: it must be one ASCII character", mark)
	}
	return nil
}

// FilesOf reads the options of CREATE EXTERNAL TABLE, by their names in lower
// case. A value is a string, an int64, a bool, a []string, or nil if it is not known yet.
func FilesOf(given map[string]any) (Files, error) {
	var files Files
	known := options()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		set, ok := known[name]
		if !ok {
			if nearest := suggest.Nearest(name, slices.Sorted(maps.Keys(known))); nearest != "" {
				return files, fmt.Errorf("the option %s is not supported\ndid you mean %s?", name, nearest)
			}
			return files, fmt.Errorf("the option %s is not supported", name)
		}
		if set != nil && given[name] != nil {
			if err := set(&files, given[name]); err != nil {
				return files, fmt.Errorf("the option %s: %w", name, err)
			}
		}
	}
	for _, name := range []string{"format", "uris"} {
		if _, ok := given[name]; !ok {
			return files, fmt.Errorf("an external table needs the option %s\nwrite OPTIONS (format = 'PARQUET', uris = ['gs://bucket/raw/*.parquet'])", name)
		}
	}
	if files.Format == "delta" && len(files.URIs) > 1 {
		return files, errors.New("the option uris: a Delta table has one folder")
	}
	return files, nil
}
