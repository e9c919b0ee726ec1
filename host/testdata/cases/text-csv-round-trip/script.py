import csv
import json
from decimal import Decimal
from io import StringIO

leitor = csv.DictReader(StringIO(PLANILHA.lstrip("\ufeff")), delimiter=";")
linhas = [{k.lower(): (v or "").strip() for k, v in linha.items()} for linha in leitor]
for linha in linhas:
    linha["meta"] = Decimal(linha["meta"].replace(".", "").replace(",", ".") or 0)

saida = StringIO()
escritor = csv.DictWriter(saida, fieldnames=linhas[0].keys(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
escritor.writeheader()
escritor.writerows(linhas)

try:
    extra = json.loads(PLANILHA[1:])
except json.JSONDecodeError as erro:
    extra = f"{erro.msg} (linha {erro.lineno})"

variables = {"CSV": saida.getvalue(), "JSON": json.dumps(linhas, default=float, indent=1), "Extra": extra}
