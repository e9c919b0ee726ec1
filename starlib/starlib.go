// Package starlib lists the modules that a script can import. Each is a package below this one.
// It is for package host alone: its types are internal.
package starlib

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/abc"
	"github.com/starflow-etl/starflow/starlib/ast"
	"github.com/starflow-etl/starflow/starlib/base64"
	"github.com/starflow-etl/starflow/starlib/binascii"
	"github.com/starflow-etl/starflow/starlib/bisect"
	"github.com/starflow-etl/starflow/starlib/calendar"
	"github.com/starflow-etl/starflow/starlib/collections"
	"github.com/starflow-etl/starflow/starlib/contextlib"
	"github.com/starflow-etl/starflow/starlib/copymod"
	"github.com/starflow-etl/starflow/starlib/csv"
	"github.com/starflow-etl/starflow/starlib/dataclasses"
	"github.com/starflow-etl/starflow/starlib/datetime"
	"github.com/starflow-etl/starflow/starlib/dateutil"
	"github.com/starflow-etl/starflow/starlib/decimal"
	"github.com/starflow-etl/starflow/starlib/enum"
	"github.com/starflow-etl/starflow/starlib/fnmatch"
	"github.com/starflow-etl/starflow/starlib/fractions"
	"github.com/starflow-etl/starflow/starlib/functools"
	"github.com/starflow-etl/starflow/starlib/hashlib"
	"github.com/starflow-etl/starflow/starlib/heapq"
	"github.com/starflow-etl/starflow/starlib/hmac"
	"github.com/starflow-etl/starflow/starlib/holidays"
	"github.com/starflow-etl/starflow/starlib/html"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
	"github.com/starflow-etl/starflow/starlib/io"
	"github.com/starflow-etl/starflow/starlib/itertools"
	"github.com/starflow-etl/starflow/starlib/json"
	"github.com/starflow-etl/starflow/starlib/locale"
	"github.com/starflow-etl/starflow/starlib/logging"
	"github.com/starflow-etl/starflow/starlib/math"
	"github.com/starflow-etl/starflow/starlib/numpy"
	"github.com/starflow-etl/starflow/starlib/operator"
	"github.com/starflow-etl/starflow/starlib/os"
	"github.com/starflow-etl/starflow/starlib/pandas"
	"github.com/starflow-etl/starflow/starlib/pathlib"
	"github.com/starflow-etl/starflow/starlib/pprint"
	"github.com/starflow-etl/starflow/starlib/pytz"
	"github.com/starflow-etl/starflow/starlib/random"
	"github.com/starflow-etl/starflow/starlib/re"
	"github.com/starflow-etl/starflow/starlib/requests"
	"github.com/starflow-etl/starflow/starlib/starflow"
	"github.com/starflow-etl/starflow/starlib/statistics"
	"github.com/starflow-etl/starflow/starlib/strmod"
	"github.com/starflow-etl/starflow/starlib/sys"
	"github.com/starflow-etl/starflow/starlib/textwrap"
	"github.com/starflow-etl/starflow/starlib/time"
	"github.com/starflow-etl/starflow/starlib/traceback"
	"github.com/starflow-etl/starflow/starlib/types"
	"github.com/starflow-etl/starflow/starlib/typing"
	"github.com/starflow-etl/starflow/starlib/unicodedata"
	"github.com/starflow-etl/starflow/starlib/urllib"
	"github.com/starflow-etl/starflow/starlib/uuid"
	"github.com/starflow-etl/starflow/starlib/warnings"
	"github.com/starflow-etl/starflow/starlib/xml"
	"github.com/starflow-etl/starflow/starlib/zlib"
	"github.com/starflow-etl/starflow/starlib/zoneinfo"
)

// Library returns the modules. None is built until a script imports it.
func Library() py.Library {
	return py.Library{
		Modules: map[string]func(*py.Module){
			// The language.
			"__future__":  typing.FutureModule,
			"abc":         abc.Module,
			"ast":         ast.Module,
			"contextlib":  contextlib.Module,
			"copy":        copymod.Module,
			"dataclasses": dataclasses.Module,
			"enum":        enum.Module,
			"logging":     logging.Module,
			"numbers":     types.NumbersModule,
			"sys":         sys.Module,
			"traceback":   traceback.Module,
			"types":       types.Module,
			"typing":      typing.Module,
			"warnings":    warnings.Module,

			// Dates and numbers.
			"datetime":               datetime.Module,
			"time":                   time.Module,
			"calendar":               calendar.Module,
			"zoneinfo":               zoneinfo.Module,
			"locale":                 locale.Module,
			"pytz":                   pytz.Module,
			"pytz.exceptions":        pytz.ExceptionsModule,
			"dateutil.easter":        dateutil.EasterModule,
			"dateutil.parser":        dateutil.ParserModule,
			"dateutil.relativedelta": dateutil.RelativeDeltaModule,
			"dateutil.rrule":         dateutil.RRuleModule,
			"dateutil.tz":            dateutil.TZModule,
			"holidays":               holidays.Module,
			"holidays.constants":     holidays.ConstantsModule,
			"holidays.countries":     holidays.CountriesModule,
			"holidays.financial":     holidays.FinancialModule,
			"holidays.utils":         holidays.UtilsModule,
			"decimal":                decimal.Module,
			"fractions":              fractions.Module,
			"math":                   math.Module,
			"statistics":             statistics.Module,
			"random":                 random.Module,
			"secrets":                random.SecretsModule,

			// Text, collections, encodings and the outside world.
			"re":                  re.Module,
			"json":                json.Module,
			"json.decoder":        json.DecoderModule,
			"collections":         collections.Module,
			"collections.abc":     collections.ABCModule,
			"itertools":           itertools.Module,
			"functools":           functools.Module,
			"operator":            operator.Module,
			"bisect":              bisect.Module,
			"heapq":               heapq.Module,
			"io":                  io.Module,
			"csv":                 csv.Module,
			"string":              strmod.Module,
			"textwrap":            textwrap.Module,
			"unicodedata":         unicodedata.Module,
			"html":                html.Module,
			"fnmatch":             fnmatch.Module,
			"pprint":              pprint.Module,
			"base64":              base64.Module,
			"binascii":            binascii.Module,
			"hashlib":             hashlib.Module,
			"hmac":                hmac.Module,
			"zlib":                zlib.Module,
			"uuid":                uuid.Module,
			"urllib.parse":        urllib.ParseModule,
			"os":                  os.Module,
			"os.path":             os.PathModule,
			"pathlib":             pathlib.Module,
			"starflow":            starflow.Module,
			"requests":            requests.Module,
			"requests.auth":       requests.AuthModule,
			"requests.exceptions": requests.ExceptionsModule,
			"urllib3":             requests.URLLib3Module,
			"urllib3.exceptions":  requests.URLLib3ExceptionsModule,
			"requests.utils":      requests.UtilsModule,

			// XML.
			"xml.etree.ElementTree": xml.ElementTreeModule,
			"xml.sax.saxutils":      xml.SaxUtilsModule,

			// Frames.
			"pandas":                     pandas.Module,
			"pandas.api.types":           pandas.TypesModule,
			"pandas.io.json":             pandas.JSONModule,
			"pandas.errors":              pandas.ErrorsModule,
			"pandas.core.common":         pandas.CommonModule,
			"pandas.tseries.frequencies": pandas.FrequenciesModule,
			"pandas.tseries.offsets":     pandas.OffsetsModule,
			"pandas.tseries.holiday":     pandas.HolidayModule,
			"numpy":                      numpy.Module,
		},
		Converters: []func(*py.Thread, any) py.Value{
			// Each turns a values.Date, DateTime, Decimal or time.Time into an object, or returns nil.
			pytime.FromPlain,
			pydecimal.FromPlain,
		},
	}
}
