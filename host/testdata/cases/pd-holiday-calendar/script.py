import pandas as pd
from pandas.tseries.holiday import AbstractHolidayCalendar, GoodFriday, Holiday
from pandas.tseries.offsets import BusinessHour, CustomBusinessDay, Day, Easter


class Feriados(AbstractHolidayCalendar):
    rules = [
        Holiday("Ano Novo", month=1, day=1),
        Holiday("Carnaval", month=1, day=1, offset=[Easter(), Day(-47)]),
        GoodFriday,
    ]


util = CustomBusinessDay(calendar=Feriados())
hoje = pd.Timestamp.today().normalize()
fevereiro = pd.date_range("2024-02-01", "2024-02-29", freq=util)

variables = {
    "Vencimento": f"{hoje + 10 * util:%d/%m/%Y}",
    "UteisEmFevereiro": len(fevereiro),
    "Prazos": [str(t + BusinessHour(4)) for t in input_0["FINISHED"].dropna()],
}
