// Package libm calls the C library's mathematical functions, as CPython does.
// Go's own often differ from them in the last digit.
package libm

/*
#cgo LDFLAGS: -lm
#include <math.h>
*/
import "C"

// Unary holds the functions of one number by their names, which are also Python's.
var Unary = map[string]func(float64) float64{
	"acos":  func(x float64) float64 { return float64(C.acos(C.double(x))) },
	"acosh": func(x float64) float64 { return float64(C.acosh(C.double(x))) },
	"asin":  func(x float64) float64 { return float64(C.asin(C.double(x))) },
	"asinh": func(x float64) float64 { return float64(C.asinh(C.double(x))) },
	"atan":  func(x float64) float64 { return float64(C.atan(C.double(x))) },
	"atanh": func(x float64) float64 { return float64(C.atanh(C.double(x))) },
	"cbrt":  func(x float64) float64 { return float64(C.cbrt(C.double(x))) },
	"cos":   func(x float64) float64 { return float64(C.cos(C.double(x))) },
	"cosh":  func(x float64) float64 { return float64(C.cosh(C.double(x))) },
	"erf":   func(x float64) float64 { return float64(C.erf(C.double(x))) },
	"erfc":  func(x float64) float64 { return float64(C.erfc(C.double(x))) },
	"exp":   func(x float64) float64 { return float64(C.exp(C.double(x))) },
	"exp2":  func(x float64) float64 { return float64(C.exp2(C.double(x))) },
	"expm1": func(x float64) float64 { return float64(C.expm1(C.double(x))) },
	"log1p": func(x float64) float64 { return float64(C.log1p(C.double(x))) },
	"sin":   func(x float64) float64 { return float64(C.sin(C.double(x))) },
	"sinh":  func(x float64) float64 { return float64(C.sinh(C.double(x))) },
	"tan":   func(x float64) float64 { return float64(C.tan(C.double(x))) },
	"tanh":  func(x float64) float64 { return float64(C.tanh(C.double(x))) },
}

func Log(x float64) float64      { return float64(C.log(C.double(x))) }
func Log2(x float64) float64     { return float64(C.log2(C.double(x))) }
func Log10(x float64) float64    { return float64(C.log10(C.double(x))) }
func Atan2(y, x float64) float64 { return float64(C.atan2(C.double(y), C.double(x))) }
func Pow(x, y float64) float64   { return float64(C.pow(C.double(x), C.double(y))) }
