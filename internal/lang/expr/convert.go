package expr

import (
	"encoding/base64"
	"errors"
	"math/big"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/values"
)

func conversionFunctions() library {
	binary := func(decode func(string) ([]byte, error)) func(*args) any {
		return func(a *args) any { return a.check(decode(a.text(0))) }
	}
	text := func(decode func(string) ([]byte, error)) func(*args) any {
		return func(a *args) any {
			data, err := decode(a.text(0))
			if err == nil && !utf8.Valid(data) {
				err = errors.New("the decoded bytes are not UTF-8 text")
			}
			return a.check(string(data), err)
		}
	}
	encoded := func(prefix string, encode func([]byte) string) func(*args) any {
		return func(a *args) any { return a.check(new(builder).add(prefix).add(encode(bytesOf(a))).result()) }
	}
	escape := encoded("", func(data []byte) string { return strings.ReplaceAll(url.QueryEscape(string(data)), "+", "%20") })
	return library{
		"array(value)":               func(a *args) any { return a.all() },
		"createArray(…)":             func(a *args) any { return a.all() },
		"string(value)":              concat,
		"int(value)":                 toInteger,
		"float(value)":               func(a *args) any { return a.check(floatOf(exact(toNumber(a)))) },
		"bool(value)":                toBoolean,
		"json(text)":                 toJSON,
		"binary(value)":              func(a *args) any { return bytesOf(a) },
		"base64(value)":              encoded("", base64.StdEncoding.EncodeToString),
		"base64ToBinary(text)":       binary(fromBase64),
		"base64ToString(text)":       text(fromBase64),
		"decodeBase64(text)":         text(fromBase64),
		"dataUri(value)":             encoded("data:text/plain;charset=utf-8;base64,", base64.StdEncoding.EncodeToString),
		"dataUriToBinary(text)":      binary(fromDataURI),
		"decodeDataUri(text)":        binary(fromDataURI),
		"dataUriToString(text)":      text(fromDataURI),
		"uriComponent(value)":        escape,
		"encodeUriComponent(value)":  escape,
		"uriComponentToBinary(text)": binary(fromURIComponent),
		"uriComponentToString(text)": text(fromURIComponent),
		"decodeUriComponent(text)":   text(fromURIComponent),
	}
}

func bytesOf(a *args) []byte {
	value := a.value(0)
	if data, ok := value.([]byte); ok {
		return data
	} else if value == nil {
		a.wrong(0, value, "text")
	}
	return []byte(Text(value))
}

func toNumber(a *args) any {
	value := boolAsNumber(a.value(0))
	if text, ok := value.(string); ok {
		value = a.check(numberIn(text))
	}
	if !isNumber(value) {
		a.wrong(0, value, "text or a number")
		return int64(0)
	}
	return value
}

func toInteger(a *args) any {
	number := exact(toNumber(a))
	number.Reduce(number)
	if number.Form != apd.Finite || number.Exponent < 0 {
		return a.failf("the number is not whole; to drop the fraction of x, write int(sub(x, mod(x, 1)))")
	}
	n, _ := new(big.Int).SetString(number.Text('f'), 10)
	return values.Int(n)
}

func toBoolean(a *args) any {
	value := boolAsNumber(a.value(0))
	if isNumber(value) {
		return !exact(value).IsZero()
	}
	text, ok := value.(string)
	if !ok {
		return a.wrong(0, value, "text or a number")
	}
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return true
	case "false", "0":
		return false
	}
	return a.failf("the text is not true, false, 1 or 0; compare it with equals()")
}

func fromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	if err != nil {
		return nil, errors.New("the text is not base64")
	}
	return data, nil
}

var errEscape = errors.New("a % in the text is not followed by two hexadecimal digits")

func fromURIComponent(text string) ([]byte, error) {
	text, err := url.QueryUnescape(text)
	if err != nil {
		return nil, errEscape
	}
	return []byte(text), nil
}

func fromDataURI(text string) ([]byte, error) {
	header, data, ok := strings.Cut(text, ",")
	if header = strings.ToLower(header); !ok || !strings.HasPrefix(header, "data:") {
		return nil, errors.New("the text is not a data URI such as data:text/plain;base64,aGk=")
	} else if strings.HasSuffix(header, ";base64") {
		return fromBase64(data)
	}
	return fromURIComponent(strings.ReplaceAll(data, "+", "%2B"))
}
