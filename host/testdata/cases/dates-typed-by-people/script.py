from dateutil import parser
from dateutil.rrule import rrule, MONTHLY

lidas, recusadas = [], {}
for texto in map(str.strip, Datas.split(";")):
    try:
        lidas.append(parser.parse(texto, dayfirst=True))
    except parser.ParserError as erro:
        recusadas[texto] = str(erro)

meses = rrule(MONTHLY, dtstart=min(lidas).date().replace(day=1), until=max(lidas))
variables = {
    "Lidas": [str(d) for d in sorted(lidas)],
    "Recusadas": recusadas,
    "Tabelas": [f"vendas_{m:%Y_%m}" for m in meses],
}
