from datetime import datetime, timedelta
from zoneinfo import ZoneInfo
import calendar
import holidays
from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

hoje = datetime.now(ZoneInfo("America/Sao_Paulo")).date()
competencia = hoje.replace(day=1) - relativedelta(months=1)


def dias_uteis(mes, uf):
    feriados = holidays.country_holidays("BR", subdiv=uf, years=mes.year)
    pascoa = easter(mes.year)
    feriados.update({pascoa - timedelta(days=n): "Carnaval" for n in (47, 48)})
    _, ultimo = calendar.monthrange(mes.year, mes.month)
    dias = (mes.replace(day=d) for d in range(1, ultimo + 1))
    return [d for d in dias if d.weekday() < calendar.SATURDAY and d not in feriados]


variables = {"Competencia": f"{competencia:%m/%Y}"}
for uf in UFs.split(","):
    uteis = [dias_uteis(competencia + relativedelta(months=n), uf) for n in range(10)]
    variables[uf] = {"Quinto": [u[4].strftime("%-d/%-m") for u in uteis], "Total": sum(map(len, uteis))}
