package py

// The built-in exceptions.
var (
	BaseException       = NewType("BaseException", (*Exception)(nil))
	SystemExit          = NewType("SystemExit", firstArgument("code"), BaseException)
	KeyboardInterrupt   = NewException("KeyboardInterrupt", BaseException)
	GeneratorExit       = NewException("GeneratorExit", BaseException)
	ExceptionType       = NewException("Exception", BaseException)
	ArithmeticError     = NewException("ArithmeticError", ExceptionType)
	OverflowError       = NewException("OverflowError", ArithmeticError)
	ZeroDivisionError   = NewException("ZeroDivisionError", ArithmeticError)
	FloatingPointError  = NewException("FloatingPointError", ArithmeticError)
	AssertionError      = NewException("AssertionError", ExceptionType)
	AttributeError      = NewType("AttributeError", lacksOnly("name obj"), ExceptionType)
	EOFError            = NewException("EOFError", ExceptionType)
	ImportError         = NewType("ImportError", lacksOnly("msg name path"), ExceptionType)
	ModuleNotFoundError = NewException("ModuleNotFoundError", ImportError)
	LookupError         = NewException("LookupError", ExceptionType)
	IndexError          = NewException("IndexError", LookupError)
	KeyError            = NewException("KeyError", LookupError)
	MemoryError         = NewException("MemoryError", ExceptionType)
	NameError           = NewType("NameError", lacksOnly("name"), ExceptionType)
	UnboundLocalError   = NewException("UnboundLocalError", NameError)
	OSError             = NewType("OSError", lacksOnly("errno strerror filename filename2"), ExceptionType)
	ConnectionError     = NewException("ConnectionError", OSError)
	FileExistsError     = NewException("FileExistsError", OSError)
	FileNotFoundError   = NewException("FileNotFoundError", OSError)
	PermissionError     = NewException("PermissionError", OSError)
	TimeoutError        = NewException("TimeoutError", OSError)
	RuntimeError        = NewException("RuntimeError", ExceptionType)
	NotImplementedError = NewException("NotImplementedError", RuntimeError)
	RecursionError      = NewException("RecursionError", RuntimeError)
	StopIteration       = NewType("StopIteration", firstArgument("value"), ExceptionType)
	SyntaxError         = NewType("SyntaxError", nil, ExceptionType)
	SystemError         = NewException("SystemError", ExceptionType)
	TypeError           = NewException("TypeError", ExceptionType)
	ValueError          = NewException("ValueError", ExceptionType)
	UnicodeError        = NewException("UnicodeError", ValueError)
	UnicodeDecodeError  = NewType("UnicodeDecodeError", lacksOnly("encoding end object reason start"), UnicodeError)
	UnicodeEncodeError  = NewType("UnicodeEncodeError", lacksOnly("encoding end object reason start"), UnicodeError)
	Warning             = NewException("Warning", ExceptionType)
	DeprecationWarning  = NewException("DeprecationWarning", Warning)
	FutureWarning       = NewException("FutureWarning", Warning)
	RuntimeWarning      = NewException("RuntimeWarning", Warning)
	SyntaxWarning       = NewException("SyntaxWarning", Warning)
	UserWarning         = NewException("UserWarning", Warning)

	// UnsupportedError is the type of [Unsupported].
	UnsupportedError = NewException("Unsupported", BaseException)
)

// lacksOnly defines a type by the attributes that it lacks.
type lacksOnly string

func (names lacksOnly) Define(c *Type) { Members[Value](c).Lacks(string(names)) }

// firstArgument defines an exception that has a name for its argument.
type firstArgument string

func (name firstArgument) Define(c *Type) {
	d := Members[*Exception](c)
	d.Property(string(name), func(_ *Thread, e *Exception) Value {
		if len(e.Args) == 0 {
			return None
		}
		return e.Args[0]
	})
	d.Lacks("")
}
