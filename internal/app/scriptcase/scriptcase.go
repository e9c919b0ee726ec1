// Package scriptcase reads case.json, the file that describes one offline run of a script or a flow.
package scriptcase

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/values"
)

type file struct {
	Now           string
	Timezone      string
	Pandas        int
	Env           map[string]string
	Variables     map[string]json.RawMessage
	LastDataPoint *struct {
		Type  string
		Value json.RawMessage
	} `json:"last_data_point"`
	Inputs []table
	Subject
}

// Read turns a case file into a request. Every key is optional; without now, Now is zero.
func Read(path string) (host.Request, error) {
	request, _, err := ReadWithSubject(path)
	return request, err
}

// ReadWithSubject is Read for a case that may name its script or flow.
func ReadWithSubject(path string) (host.Request, Subject, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return host.Request{}, Subject{}, err
	}
	var f file
	request, err := f.parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return host.Request{}, Subject{}, fmt.Errorf("%s: %w", path, err)
	}
	return request, f.Subject, nil
}

func (f *file) parse(data []byte) (request host.Request, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(f); err != nil && !errors.Is(err, io.EOF) {
		return request, fmt.Errorf("%w; a case is a JSON object with now, timezone, pandas, env, variables, last_data_point and inputs", err)
	}
	request = host.Request{Variables: map[string]any{}, Env: map[string]string{}, Pandas: f.Pandas}
	if err := host.CheckPandas(f.Pandas); err != nil {
		return request, err
	}
	if request.Now, err = clock(f.Now, f.Timezone); err != nil {
		return request, err
	}
	for name, value := range f.Env {
		request.Env["ENV_"+strings.TrimPrefix(name, "ENV_")] = value
	}
	for name, raw := range f.Variables {
		request.Variables[name] = plain(raw)
	}
	if point := f.LastDataPoint; point != nil {
		if request.Variables["LastDataPoint"], err = typed(point.Type, point.Value); err != nil {
			return request, fmt.Errorf("last_data_point: %w", err)
		}
	}
	for i, input := range f.Inputs {
		reader, err := input.records()
		if err != nil {
			return request, fmt.Errorf("inputs[%d]: %w", i, err)
		}
		request.Inputs = append(request.Inputs, reader)
	}
	return request, nil
}

func clock(now, timezone string) (time.Time, error) {
	zone, err := time.LoadLocation(timezone)
	if err != nil {
		return time.Time{}, fmt.Errorf("timezone: %w", err)
	}
	if now == "" {
		return time.Time{}, nil
	}
	parsed, err := values.ParseTime(now)
	if err != nil {
		return time.Time{}, fmt.Errorf("now: %w", err)
	}
	return instant(parsed, zone), nil
}

// instant places a date, a wall-clock reading or an instant in a zone.
func instant(v any, zone *time.Location) time.Time {
	return v.(interface {
		In(*time.Location) time.Time
	}).In(zone)
}

// plain reads valid JSON as Python does: objects keep their order, and integers every digit.
func plain(raw json.RawMessage) any {
	if text, ok := verbatim(raw); ok {
		return string(text)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	return nextPlain(decoder)
}

// verbatim returns the text of a string that needs no decoder, as most cells of a table do not.
func verbatim(raw json.RawMessage) ([]byte, bool) {
	if text, quoted := bytes.CutPrefix(raw, []byte(`"`)); quoted && bytes.IndexByte(text, '\\') < 0 && utf8.Valid(text) {
		return text[:len(text)-1], true
	}
	return nil, false
}

func nextPlain(decoder *json.Decoder) any {
	token, _ := decoder.Token()
	if number, ok := token.(json.Number); ok {
		if n, ok := new(big.Int).SetString(string(number), 10); ok {
			return values.Int(n)
		}
		f, _ := number.Float64()
		return f
	}
	if _, ok := token.(json.Delim); !ok {
		return token
	}
	list, dict := []any{}, &values.Dict{}
	for decoder.More() {
		if item := nextPlain(decoder); token == json.Delim('[') {
			list = append(list, item)
		} else {
			dict.Set(item.(string), nextPlain(decoder))
		}
	}
	if closer, _ := decoder.Token(); closer == json.Delim(']') {
		return list
	}
	return dict
}

// typed reads a cell of a named type. Any type may be null.
func typed(kind string, raw json.RawMessage) (any, error) {
	v := plain(raw)
	text, quoted := v.(string)
	if !quoted {
		text = strings.TrimSpace(string(raw))
	}
	if v == nil {
		return nil, nil
	}
	var err error
	switch kind {
	case "text":
		return text, nil
	case "int":
		if n, ok := new(big.Int).SetString(text, 10); ok {
			return values.Int(n), nil
		}
		err = strconv.ErrSyntax
	case "float":
		v, err = strconv.ParseFloat(text, 64)
	case "bool":
		v, err = strconv.ParseBool(text)
	case "decimal":
		return values.ParseDecimal(text)
	case "date", "timestamp":
		v, err = values.ParseTime(text)
		if day, isDate := v.(values.Date); isDate && kind == "timestamp" {
			v = values.DateTimeOf(day.In(time.UTC))
		} else if !isDate && kind == "date" {
			err = strconv.ErrSyntax
		}
	default:
		return nil, unknownType(kind)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a valid %s", raw, kind)
	}
	return v, nil
}

func unknownType(kind string) error {
	return fmt.Errorf("unknown type %q: use int, float, text, bool, date, timestamp or decimal", kind)
}
