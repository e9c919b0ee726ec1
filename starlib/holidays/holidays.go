// Package holidays is the Python package of that name, as of its version 0.93.
package holidays

import (
	"cmp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Each calendar has a class name, its code, which names its file, and further codes.
const (
	countries = `Brazil BR BRA, Portugal PT PRT, UnitedStates US USA, Austria AT AUT, Australia AU AUS, Belgium BE BEL, Bolivia BO BOL,
		CaboVerde CV CPV, Canada CA CAN, Chile CL CHL, Colombia CO COL, Croatia HR HRV, Czechia CZ CZE, Denmark DK DNK, Ecuador EC ECU,
		Estonia EE EST, Finland FI FIN, France FR FRA, Germany DE DEU, Iceland IS ISL, Ireland IE IRL, Italy IT ITA, Latvia LV LVA,
		Lithuania LT LTU, Luxembourg LU LUX, Malta MT MLT, Mexico MX MEX, Mozambique MZ MOZ, Netherlands NL NLD, NewZealand NZ NZL,
		Norway NO NOR, Peru PE PER, Poland PL POL, Slovakia SK SVK, Slovenia SI SVN, SouthAfrica ZA ZAF, Switzerland CH CHE,
		UnitedKingdom GB GBR UK, Uruguay UY URY`
	markets = `BrasilBolsaBalcao BVMF B3, EuropeanCentralBank XECB ECB TAR, NewYorkStockExchange XNYS NYSE`
)

// Module builds the module.
func Module(m *py.Module) {
	t := m.Thread
	for _, part := range []string{"constants", "countries", "financial", "utils"} {
		for name, v := range t.Import("holidays." + part).Globals.All() {
			if name != py.Value(py.Str("__name__")) {
				m.Set(t.ToStr(name), v)
			}
		}
	}
	m.Add(baseType)
}

// ConstantsModule builds holidays.constants.
func ConstantsModule(m *py.Module) {
	for category := range strings.FieldsSeq("public optional bank government half_day school unofficial workday armed_forces de_facto catholic") {
		m.Set(strings.ToUpper(category), py.Str(category))
	}
	for i, day := range strings.Fields("MON TUE WED THU FRI SAT SUN") {
		m.Set(day, py.Int(i))
	}
	for i, month := range strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC") {
		m.Set(month, py.Int(i+1))
	}
	m.Set("WEEKEND", pytime.Ints(5, 6))
	m.Set("HOLIDAY_NAME_DELIMITER", py.Str(delimiter))
}

// CountriesModule builds holidays.countries.
func CountriesModule(m *py.Module) { defineClasses(m, countries, "country") }

// FinancialModule builds holidays.financial.
func FinancialModule(m *py.Module) { defineClasses(m, markets, "market") }

func defineClasses(m *py.Module, list, kind string) {
	for entry := range strings.SplitSeq(list, ",") {
		names := strings.Fields(entry)
		main := py.NewType(m.Name+"."+names[0], class{kind: kind, code: names[1]}, baseType)
		m.Add(main)
		for _, name := range names[1:] {
			m.Add(py.NewType(m.Name+"."+name, class{kind: kind, code: names[1]}, main))
		}
	}
}

// UtilsModule builds holidays.utils.
func UtilsModule(m *py.Module) {
	const common = "subdiv=None, years=None, expand=True, observed=True, "
	find := func(t *py.Thread, kind string, v py.Value) py.Value {
		name := t.ToStr(v)
		if class, ok := t.Import("holidays").Globals.GetStr(name).(*py.Type); ok {
			return class
		}
		if name != "" && (strings.ToLower(name) != name || strings.Contains(name, "_") || len(name) > 3) && !mistakes[name] {
			panic(py.Unsupported("the calendar of holidays %q", name))
		}
		panic(py.NotImplementedError.Errorf("%s %s not available", kind, name))
	}
	m.Func("country_holidays(country, "+common+"prov=None, state=None, language=None, categories=None)", func(t *py.Thread, a py.Args) py.Value {
		return t.Call(find(t, "Country", a[0]), a[2], a[3], a[4], a[1], a[5], a[6], a[7], a[8])
	})
	m.Alias("CountryHoliday", "country_holidays")
	m.Func("financial_holidays(market, "+common+"language=None, categories=None)", func(t *py.Thread, a py.Args) py.Value {
		return t.Call(find(t, "Financial market", a[0]), a[2], a[3], a[4], a[1], py.None, py.None, a[5], a[6])
	})
}

// mistakes are names that scripts try, and that no version of the package has.
var mistakes = map[string]bool{"Brasil": true, "brasil": true, "brazil": true, "XX": true, "ZZ": true}

const parameters = "(years=None, expand=True, observed=True, subdiv=None, prov=None, state=None, language=None, categories=None)"

// class defines the type of one calendar.
type class struct{ kind, code string }

func (k class) Define(c *py.Type) {
	d, cal := py.Members[*holidays](c), readCalendar(k.code)
	d.New(parameters, func(t *py.Thread, a py.Args) py.Value { return construct(t, c, cal, a) })
	d.Set(k.kind, py.Str(k.code))
	d.Set("start_year", py.Int(cal.firstYear))
	d.Set("end_year", py.Int(lastYear))
	d.Set("supported_categories", py.Tuple(py.StrList(cal.categories).Items))
	d.Set("supported_languages", py.Tuple(py.StrList(slices.Sorted(slices.Values(cal.languages))).Items))
	if len(cal.subdivisions) > 0 {
		aliases := py.NewDict()
		for _, alias := range cal.aliases {
			aliases.SetStr(alias[0], py.Str(alias[1]))
		}
		d.Set("subdivisions", py.Tuple(py.StrList(cal.subdivisions).Items))
		d.Set("subdivisions_aliases", aliases)
	}
	d.Lacks("")
}

// oneOrMany reads an argument that is None, a value or an iterable, as a set of one type.
func oneOrMany(t *py.Thread, v py.Value, class *py.Type) *py.Set {
	set := py.NewSet(t)
	if py.IsNone(v) {
		return set
	}
	if py.IsInstance(v, py.StrType) || !py.IsIterable(v) {
		v = py.Tuple{v}
	}
	for item := range t.Each(v) {
		set.Add(t, t.Call(class, item))
	}
	return set
}

func construct(t *py.Thread, class *py.Type, cal *calendar, a py.Args) py.Value {
	h := &holidays{
		class: class, days: py.NewDict(), years: oneOrMany(t, a[0], py.IntType), expand: t.Truth(a[1]), observed: t.Truth(a[2]),
		subdivision: a[5], language: a[6], categories: oneOrMany(t, a[7], py.StrType),
	}
	if i := slices.IndexFunc(a[3:5], t.Truth); i >= 0 {
		h.subdivision = a[3+i]
	}
	if py.AsInteger(h.subdivision) != nil {
		h.subdivision = py.Str(t.Str(h.subdivision))
	}
	if t.Len(h.categories) == 0 {
		h.categories.Add(t, py.Str("public"))
	}
	if cal != nil {
		h.source = h.choose(t, cal)
	}
	return h.filled(t)
}

// choose returns what adds a year of the calendar, once it has checked that we have all that is asked for.
func (h *holidays) choose(t *py.Thread, cal *calendar) func(t *py.Thread, into *holidays, year int) {
	categories, subdivision := t.ToStrs(h.categories), ""
	for _, category := range categories {
		if !slices.Contains(cal.categories, category) {
			panic(py.ValueError.Errorf("Category is not supported: %s.", category))
		}
		known := slices.ContainsFunc(cal.rules, func(r rule) bool { return r.category == category })
		if !known || cal.code == "US" && category != "public" && t.Truth(h.subdivision) {
			panic(py.Unsupported("the category %s of holidays in %s", category, cal.code))
		}
	}
	if t.Truth(h.subdivision) {
		name := t.Str(h.subdivision)
		if subdivision = cal.subdivision(name); cal.subdivisions == nil || slices.Contains([]string{"PT Ext", "US FM", "US MH", "US PW"}, cal.code+" "+name) {
			panic(py.Unsupported("the subdivision %s of holidays in %s", name, cal.code))
		} else if subdivision == "" {
			panic(py.NotImplementedError.Errorf("Entity `%s` does not have subdivision %s", cal.code, name))
		}
	}
	language, _ := py.As[py.Str](h.language)
	switch {
	case language != "en_US" && slices.Index(cal.languages, string(language)) > 0:
		panic(py.Unsupported("the names of holidays in the language %s", language))
	case cal.alwaysObserved && !h.observed:
		panic(py.Unsupported("observed=False for holidays in %s", cal.code))
	}
	rules := slices.DeleteFunc(slices.Clone(cal.rules), func(r rule) bool {
		return !slices.Contains(categories, r.category) || r.observed && !h.observed || r.subdivision != "" && r.subdivision != cmp.Or(subdivision, "-")
	})
	return func(t *py.Thread, into *holidays, year int) {
		if year < cal.firstYear || year > lastYear {
			return
		}
		if year < cal.knownFrom {
			panic(py.Unsupported("a year of holidays in %s before %d", cal.code, cal.knownFrom))
		}
		for _, r := range rules {
			if language == "en_US" {
				r.name = r.english
			}
			if day, ok := r.date(year); ok {
				into.SetItem(t, pytime.DateOf(day), py.Str(r.name))
			}
		}
	}
}
