package py

import (
	"math/big"
	"strings"
)

// Builtins is the module builtins.
func Builtins(m *Module) {
	m.Add(ObjectType, TypeType, BoolType, IntType, FloatType, StrType, BytesType, byteArrayType, TupleType, ListType,
		DictType, SetType, FrozenSetType, RangeType, SliceType, PropertyType, staticMethodType, classMethodType, superType)
	m.Add(BaseException, SystemExit, KeyboardInterrupt, GeneratorExit, ExceptionType, ArithmeticError, OverflowError,
		ZeroDivisionError, FloatingPointError, AssertionError, AttributeError, EOFError, ImportError, ModuleNotFoundError,
		LookupError, IndexError, KeyError, MemoryError, NameError, UnboundLocalError, OSError, ConnectionError,
		FileExistsError, FileNotFoundError, PermissionError, TimeoutError, RuntimeError, NotImplementedError,
		RecursionError, StopIteration, SyntaxError, SystemError, TypeError, ValueError, UnicodeError, UnicodeDecodeError,
		UnicodeEncodeError, Warning, DeprecationWarning, FutureWarning, RuntimeWarning, SyntaxWarning, UserWarning)
	m.Alias("IOError", "OSError")
	m.Alias("EnvironmentError", "OSError")
	m.Set("NotImplemented", NotImplemented)
	m.Set("Ellipsis", Ellipsis)
	m.Set("__debug__", True)
	m.Func("exit(code=None)", func(_ *Thread, a Args) Value { panic(SystemExit.New(a[0])) })
	m.Alias("quit", "exit")
	objectBuiltins(m)
	numberBuiltins(m)
	textBuiltins(m)
	iterationBuiltins(m)
	reducingBuiltins(m)
	m.Lacks(`aiter anext breakpoint compile complex copyright credits dir eval exec globals help input license locals
		memoryview open __import__ __file__ __builtins__ BaseExceptionGroup BlockingIOError BrokenPipeError BufferError
		BytesWarning ChildProcessError ConnectionAbortedError ConnectionRefusedError ConnectionResetError EncodingWarning
		ExceptionGroup ImportWarning IndentationError InterruptedError IsADirectoryError NotADirectoryError
		PendingDeprecationWarning ProcessLookupError ReferenceError ResourceWarning StopAsyncIteration TabError
		UnicodeTranslateError UnicodeWarning`)
}

func objectBuiltins(m *Module) {
	m.Func("isinstance(object, classinfo, /)", func(t *Thread, a Args) Value { return Bool(t.IsInstance(a[0], a[1])) })
	m.Func("issubclass(cls, classinfo, /)", func(t *Thread, a Args) Value {
		class, ok := a[0].(*Type)
		if !ok {
			panic(TypeError.Errorf("issubclass() arg 1 must be a class"))
		}
		return Bool(t.anyClass(a[1], "issubclass() arg 2 must be a class, a tuple of classes, or a union", func(c *Type) bool {
			if c.ready().check != nil && !class.IsSubclass(c) {
				panic(Unsupported("issubclass() with the abstract class %s", c.Name))
			}
			return class.IsSubclass(c)
		}))
	})
	m.Func("callable(object, /)", func(_ *Thread, a Args) Value { return Bool(IsCallable(a[0])) })
	m.Func("getattr(object, name, default=?, /)", func(t *Thread, a Args) Value {
		if a[2] == nil {
			return t.GetAttr(a[0], t.ToStr(a[1]))
		}
		return orElse(t.LookupAttr(a[0], t.ToStr(a[1])), a[2])
	})
	m.Func("hasattr(object, name, /)", func(t *Thread, a Args) Value { return Bool(t.LookupAttr(a[0], t.ToStr(a[1])) != nil) })
	m.Func("setattr(object, name, value, /)", func(t *Thread, a Args) Value {
		t.SetAttr(a[0], t.ToStr(a[1]), a[2])
		return None
	})
	m.Func("delattr(object, name, /)", func(t *Thread, a Args) Value {
		t.DelAttr(a[0], t.ToStr(a[1]))
		return None
	})
	m.Func("vars(object=?, /)", func(t *Thread, a Args) Value {
		if a[0] == nil {
			panic(Unsupported("vars() under another name"))
		}
		attrs := t.LookupAttr(a[0], "__dict__")
		if attrs == nil {
			panic(TypeError.Errorf("vars() argument must have __dict__ attribute"))
		}
		return attrs
	})
	m.Func("hash(object, /)", func(t *Thread, a Args) Value { return Int(t.Hash(a[0])) })
	m.Func("id(object, /)", func(t *Thread, a Args) Value {
		if _, ok := a[0].(Tuple); ok {
			panic(Unsupported("id() of a tuple"))
		}
		return Int(t.identity(a[0]))
	})
	m.Func("len(object, /)", func(t *Thread, a Args) Value { return Int(t.Len(a[0])) })
}

// Round is round(v, digits), where digits may be None.
func (t *Thread) Round(v, digits Value) Value {
	if round := t.Override(v, "__round__"); round != nil {
		if IsNone(digits) {
			return t.Call(round)
		}
		return t.Call(round, digits)
	}
	rounder, ok := As[Rounder](v)
	if b, isBool := v.(Bool); isBool {
		rounder, ok = boolInt(b), true
	}
	if !ok {
		panic(TypeError.Errorf("type %s doesn't define __round__ method", TypeName(v)))
	}
	return rounder.Round(t, digits)
}

func numberBuiltins(m *Module) {
	m.Func("abs(x, /)", func(t *Thread, a Args) Value { return t.Unary(Abs, a[0]) })
	m.Func("divmod(x, y, /)", func(t *Thread, a Args) Value { return t.Binary(DivMod, a[0], a[1]) })
	m.Func("round(number, ndigits=None)", func(t *Thread, a Args) Value { return t.Round(a[0], a[1]) })
	m.Func("pow(base, exp, mod=None)", func(t *Thread, a Args) Value {
		if IsNone(a[2]) {
			return t.Binary(Pow, a[0], a[1])
		}
		if AsInteger(a[0]) == nil || AsInteger(a[1]) == nil || AsInteger(a[2]) == nil {
			panic(Unsupported("pow() with a modulus, of numbers that are not ints"))
		}
		modulus := new(big.Int).Abs(t.ToBig(a[2]))
		if modulus.Sign() == 0 {
			panic(ValueError.Errorf("pow() 3rd argument cannot be 0"))
		}
		power := new(big.Int).Exp(new(big.Int).Mod(t.ToBig(a[0]), modulus), t.ToBig(a[1]), modulus)
		if power == nil {
			panic(ValueError.Errorf("base is not invertible for the given modulus"))
		}
		return floorDivide(Mod, power, t.ToBig(a[2]))
	})
	for name, spec := range map[string]string{"bin": "#b", "oct": "#o", "hex": "#x"} {
		m.Func(name+"(number, /)", func(t *Thread, a Args) Value { return Str(t.Format(t.ToIndex(a[0]), spec)) })
	}
}

func textBuiltins(m *Module) {
	m.Func("repr(object, /)", func(t *Thread, a Args) Value { return Str(t.Repr(a[0])) })
	m.Func("ascii(object, /)", func(t *Thread, a Args) Value { return Str(t.Convert(a[0], 'a')) })
	m.Func("format(value, format_spec='', /)", func(t *Thread, a Args) Value { return Str(t.Format(a[0], t.ToStr(a[1]))) })
	m.Func("chr(i, /)", func(t *Thread, a Args) Value { return Str(character(t.ToInt(a[0]), ValueError, "chr()")) })
	m.Func("ord(c, /)", func(t *Thread, a Args) Value {
		if _, ok := textOrBytes(a[0]); !ok {
			panic(TypeError.Errorf("ord() expected string of length 1, but %s found", TypeName(a[0])))
		}
		if length := t.Len(a[0]); length != 1 {
			panic(TypeError.Errorf("ord() expected a character, but string of length %d found", length))
		}
		if text, ok := As[Str](a[0]); ok {
			return Int([]rune(text)[0])
		}
		return t.GetItem(a[0], Int(0))
	})
	m.Func("print(*objects, sep=None, end=None, file=None, flush=False)", func(t *Thread, a Args) Value {
		option := func(v Value, absent string) string {
			if IsNone(v) {
				return absent
			}
			return t.ToStr(v)
		}
		var texts []string
		convert := func() {
			for _, object := range a[0].(Tuple) {
				texts = append(texts, t.Str(object))
			}
		}
		if IsNone(a[3]) || implements[LogStream](a[3]) {
			t.ForLog(convert)
			t.Write(strings.Join(texts, option(a[1], " ")) + option(a[2], "\n"))
		} else {
			convert()
			t.CallMethod(a[3], "write", Str(strings.Join(texts, option(a[1], " "))+option(a[2], "\n")))
		}
		return None
	})
}

// LogStream marks a file, such as sys.stderr, that is the run's log.
type LogStream interface{ LogStream() }
