// Package cursor orders a cursor's values, and turns positions into
// LastDataPoint: typed, in the flow's zone, and stepped back by the lookback.
package cursor

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/values"
)

// Settings are a flow's `incremental`.
type Settings struct {
	Target       string     `field:"target" doc:"The sink that holds the cursor. It may be left out where the flow has one."`
	Column       string     `field:"column,required" doc:"The column that tells which rows are new, as the target names it."`
	SourceCursor string     `field:"source_cursor" doc:"That column as the sources name it, where it has another name there."`
	Initial      any        `field:"initial" doc:"LastDataPoint for a source that has not been read yet."`
	Type         string     `field:"type" options:"number|int|decimal|date|timestamp|text" doc:"The type of initial. By default its form decides."`
	Lookback     string     `field:"lookback" doc:"How far LastDataPoint is stepped back: a length of time such as 3d, or a number."`
	By           string     `field:"by" doc:"A column of the target, each of whose values has its own cursor in LastDataPoints."`
	Nulls        string     `field:"nulls" options:"load|report|ignore" doc:"Rows whose cursor is NULL are loaded, unless this is ignore."`
	Params       *tree.Node `field:"params" doc:"The parameters for each of whose values there is a cursor. By default, those that choose the rows."`
}

// Validate finds what is wrong with initial and lookback.
func (s *Settings) Validate() error {
	initial, err := s.initial()
	if err != nil {
		return fmt.Errorf("incremental.initial: %w", err)
	}
	if s.Lookback == "" {
		return nil
	}
	if _, _, err := s.lookback(); err != nil || initial == nil {
		return err
	}
	_, err = s.stepBack(initial)
	return err
}

func (s *Settings) initial() (any, error) {
	if s.Initial == nil {
		return nil, nil
	}
	return typed(values.Text(s.Initial), s.Type)
}

// typed reads text as a type, or by its form if that is "".
func typed(text, kind string) (any, error) {
	moment, timeErr := values.ParseTime(text)
	number, isNumber := tree.Number(text)
	if _, isFloat := number.(float64); isFloat || kind == "decimal" {
		var err error
		number, err = values.ParseDecimal(text)
		isNumber = err == nil
	}
	switch kind {
	case "text":
		return text, nil
	case "date", "timestamp":
		if day, isDate := moment.(values.Date); isDate && kind == "timestamp" {
			return values.DateTimeOf(day.In(time.UTC)), nil
		} else if timeErr == nil && !isDate && kind == "date" {
			return nil, fmt.Errorf("%q is not a date such as 2026-03-01", text)
		}
		return moment, timeErr
	case "":
		if timeErr == nil {
			return moment, nil
		} else if !isNumber {
			return text, nil
		}
	}
	if !isNumber || kind == "int" && strings.Contains(text, ".") {
		return nil, fmt.Errorf("%q is not of type %s", text, kind)
	}
	return number, nil
}

// lookback returns an amount, in nanoseconds if it is a length of time.
func (s *Settings) lookback() (amount *big.Rat, isTime bool, err error) {
	if number, err := values.ParseDecimal(s.Lookback); err == nil && !strings.HasPrefix(s.Lookback, "-") {
		amount, _ = position(number)
		return amount, false, nil
	}
	length, err := units.ParseDuration(s.Lookback)
	if err != nil {
		return nil, false, fmt.Errorf("incremental.lookback: %w, nor a number", err)
	}
	return big.NewRat(int64(length), 1), true, nil
}

func (s *Settings) stepBack(value any) (any, error) {
	if s.Lookback == "" {
		return value, nil
	}
	amount, isTime, err := s.lookback()
	switch kind := values.Kind(value); {
	case err != nil:
		return nil, err
	case kind == "number" && isTime:
		return nil, fmt.Errorf("incremental.lookback is %s, but the cursor is a number\ngive a number, such as 1000", s.Lookback)
	case kind != "number" && kind != "date" && kind != "timestamp":
		return nil, errors.New("incremental.lookback cannot step back a cursor that is " + kind +
			"\nif it holds timestamps, set `type: timestamp`; otherwise step it back in a configurator")
	case kind != "number" && !isTime:
		return nil, fmt.Errorf("incremental.lookback is %s, but the cursor is a %s\ngive a unit, as in %[1]sd", s.Lookback, kind)
	}
	if isTime {
		return earlier(value, time.Duration(amount.Num().Int64())), nil
	}
	return subtract(value, amount), nil
}

// earlier keeps the type of a date or a timestamp, rounding down where it must.
func earlier(value any, by time.Duration) any {
	switch value := value.(type) {
	case values.Date:
		return values.DateOf(value.In(time.UTC).Add(-by))
	case values.DateTime:
		return values.DateTimeOf(value.In(time.UTC).Add(-by))
	}
	return value.(time.Time).Add(-by)
}

// subtract keeps the number's type, rounding down where it must.
func subtract(number any, amount *big.Rat) any {
	at, _ := position(number)
	at.Sub(at, amount)
	switch number := number.(type) {
	case float64:
		float, _ := at.Float64()
		return float
	case values.Decimal:
		_, fraction, _ := strings.Cut(string(number), ".")
		needed, _ := at.FloatPrec()
		return values.Decimal(at.FloatString(max(needed, len(fraction))))
	}
	return values.Int(new(big.Int).Div(at.Num(), at.Denom()))
}

// ParamNames lists Params.
func (s *Settings) ParamNames() (names []string) {
	if s.Params.IsNull() {
		return nil
	}
	if s.Params.Kind == tree.Scalar {
		return []string{s.Params.Text}
	}
	for _, item := range s.Params.Items {
		names = append(names, item.Text)
	}
	return names
}
