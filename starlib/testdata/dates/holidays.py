from datetime import date, datetime
import holidays
from holidays.constants import OPTIONAL, PUBLIC
from holidays.countries import Brazil
br = holidays.Brazil()
len(br), bool(br), date(2024, 11, 20) in br, date(2023, 11, 20) in br, br.years, len(br), isinstance(br, dict), isinstance(br, holidays.HolidayBase)
#> (0, False, True, False, {2024, 2023}, 19, True, True)
"2024-12-25" in br, "12/25/2024" in br, "25/12/2024" in br, datetime(2024, 1, 1, 10) in br, 1704103200 in br, br.get("2024-01-02"), br["2024-04-21"], br.country
#> (True, True, True, True, True, None, 'Tiradentes', 'BR')
br["2024-01-02"]
#> KeyError: datetime.date(2024, 1, 2)
None in br
#> TypeError: Cannot convert type '<class 'NoneType'>' to date.
"ontem" in br
#> ValueError: Cannot parse date from string 'ontem'
holidays.BR(years=2024, subdiv="SP")
#> {datetime.date(2024, 1, 1): 'Confraternização Universal', datetime.date(2024, 3, 29): 'Sexta-feira Santa', datetime.date(2024, 4, 21): 'Tiradentes', datetime.date(2024, 5, 1): 'Dia do Trabalhador', datetime.date(2024, 9, 7): 'Independência do Brasil', datetime.date(2024, 10, 12): 'Nossa Senhora Aparecida', datetime.date(2024, 11, 2): 'Finados', datetime.date(2024, 11, 15): 'Proclamação da República', datetime.date(2024, 11, 20): 'Dia Nacional de Zumbi e da Consciência Negra', datetime.date(2024, 12, 25): 'Natal', datetime.date(2024, 7, 9): 'Revolução Constitucionalista'}
holidays.country_holidays("BR", state="DF", years=[2024]).get_list("2024-04-21"), Brazil(subdiv="Minas Gerais").get(date(2024, 4, 21)), holidays.BR(subdiv="RJ").subdiv
#> (['Fundação de Brasília', 'Tiradentes'], 'Execução de Tiradentes; Tiradentes', 'RJ')
[f"{d:%d/%m} {name}" for d, name in sorted(holidays.BR(years=2025, categories=(PUBLIC, OPTIONAL), language="en_US").items())]
#> ['01/01 Universal Fraternization Day', '03/03 Carnival', '04/03 Carnival', '05/03 Ash Wednesday', '18/04 Good Friday', "21/04 Tiradentes' Day", "01/05 Worker's Day", '19/06 Corpus Christi', '07/09 Independence Day', '12/10 Our Lady of Aparecida', "28/10 Public Servant's Day", "02/11 All Souls' Day", '15/11 Republic Proclamation Day', '20/11 National Day of Zumbi and Black Awareness', '24/12 Christmas Eve', '25/12 Christmas Day', "31/12 New Year's Eve"]
list(holidays.BR(years=range(2022, 2026)))[::9], list(holidays.Brazil(years={2025, 2023}, categories="optional").values())[:2], holidays.BR.subdivisions[:3]
#> ([datetime.date(2024, 1, 1), datetime.date(2024, 12, 25), datetime.date(2025, 11, 20), datetime.date(2022, 11, 15), datetime.date(2023, 11, 15)], ['Carnaval', 'Carnaval'], ('AC', 'AL', 'AM'))
date(2025, 1, 1) in holidays.BR(years=2024, expand=False), date(2101, 1, 1) in br, date(1800, 1, 1) in br
#> (False, False, False)
holidays.BR(subdiv="sp")
#> NotImplementedError: Entity `BR` does not have subdivision sp
holidays.BR(categories="bank")
#> ValueError: Category is not supported: bank.
holidays.country_holidays("XX")
#> NotImplementedError: Country XX not available
holidays.country_holidays("br")
#> NotImplementedError: Country br not available
br[date(2024, 4, 1):date(2024, 6, 1)], br["2024-06-01":"2024-04-01"], br.get_named("natal"), br.get_named("Tira", lookup="startswith")
#> ([datetime.date(2024, 4, 21), datetime.date(2024, 5, 1)], [datetime.date(2024, 5, 1), datetime.date(2024, 4, 21)], [datetime.date(2024, 12, 25), datetime.date(2023, 12, 25)], [datetime.date(2024, 4, 21), datetime.date(2023, 4, 21)])
br.is_working_day("2024-03-29"), br.get_nth_working_day("2024-03-28", 1), br.get_nth_working_day("2024-03-30", 0), br.get_nth_working_day("2024-04-01", -5)
#> (False, datetime.date(2024, 4, 1), datetime.date(2024, 4, 1), datetime.date(2024, 3, 22))
br.get_working_days_count("2024-03-01", "2024-03-31"), br.get_closest_holiday(), br.get_closest_holiday("2024-01-01", "backward"), br.is_weekend("2024-03-30")
#> (20, (datetime.date(2024, 3, 29), 'Sexta-feira Santa'), (datetime.date(2023, 12, 25), 'Natal'), True)
own = holidays.BR(years=2024)
own.append({"2024-01-25": "Aniversário", date(2024, 12, 25): "Festa"}); own.append("2024-07-01"); own.update(["2024-07-02"]); own[date(2024, 8, 1)] = "Inventário"
own.pop("2024-01-01"), own.pop_named("Finados"), list(own.items())[-5:], len(own.copy()), len(dict(own)), len(set(own) | {date(2024, 1, 3)})
#> ('Confraternização Universal', [datetime.date(2024, 11, 2)], [(datetime.date(2024, 12, 25), 'Festa; Natal'), (datetime.date(2024, 1, 25), 'Aniversário'), (datetime.date(2024, 7, 1), 'Holiday'), (datetime.date(2024, 7, 2), 'Holiday'), (datetime.date(2024, 8, 1), 'Inventário')], 12, 12, 13)
both = holidays.BR(years=2024, subdiv="SP") + holidays.PT()
both.get("2024-12-25"), "2025-04-25" in both, len(both), list(both)[8:12], len(sum([holidays.BR(subdiv=s, years=2024) for s in ("SP", "RJ")]))
#> ('Dia de Natal; Natal', True, 40, [datetime.date(2024, 11, 20), datetime.date(2024, 12, 25), datetime.date(2024, 7, 9), datetime.date(2024, 3, 31)], 12)
blank = holidays.HolidayBase()
blank.append("2024-05-05"); blank
#> {datetime.date(2024, 5, 5): 'Holiday'}
holidays.financial_holidays("BVMF", years=2024)
#> {datetime.date(2024, 1, 1): 'Confraternização Universal', datetime.date(2024, 2, 12): 'Carnaval', datetime.date(2024, 2, 13): 'Carnaval', datetime.date(2024, 3, 29): 'Sexta-feira Santa', datetime.date(2024, 4, 21): 'Tiradentes', datetime.date(2024, 5, 1): 'Dia do Trabalhador', datetime.date(2024, 5, 30): 'Corpus Christi', datetime.date(2024, 9, 7): 'Independência do Brasil', datetime.date(2024, 10, 12): 'Nossa Senhora Aparecida', datetime.date(2024, 11, 2): 'Finados', datetime.date(2024, 11, 15): 'Proclamação da República', datetime.date(2024, 11, 20): 'Dia Nacional de Zumbi e da Consciência Negra', datetime.date(2024, 12, 25): 'Natal'}
holidays.US(years=2021), len(holidays.US(years=2021, observed=False))
#> ({datetime.date(2021, 1, 1): "New Year's Day", datetime.date(2021, 12, 31): "New Year's Day (observed)", datetime.date(2021, 5, 31): 'Memorial Day', datetime.date(2021, 6, 19): 'Juneteenth National Independence Day', datetime.date(2021, 6, 18): 'Juneteenth National Independence Day (observed)', datetime.date(2021, 7, 4): 'Independence Day', datetime.date(2021, 7, 5): 'Independence Day (observed)', datetime.date(2021, 9, 6): 'Labor Day', datetime.date(2021, 11, 25): 'Thanksgiving Day', datetime.date(2021, 12, 25): 'Christmas Day', datetime.date(2021, 12, 24): 'Christmas Day (observed)', datetime.date(2021, 1, 18): 'Martin Luther King Jr. Day', datetime.date(2021, 2, 15): "Washington's Birthday", datetime.date(2021, 10, 11): 'Columbus Day', datetime.date(2021, 11, 11): 'Veterans Day'}, 11)
holidays.country_holidays("AR")
#! AR
holidays.DE(subdiv="BY")
#! subdivision BY
date(1950, 1, 1) in holidays.US()
#! before 1971
holidays.BR(language="uk")
#! language uk
