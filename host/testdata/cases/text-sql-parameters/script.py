import fnmatch
import os
import re
import textwrap
from collections import ChainMap

TOKEN = re.compile(
    r"""
    (?P<texto>'(?:[^']|'')*')
  | (?P<comentario>--[^\n]*)
  | (?<!:):(?P<parametro>[a-z_]\w*)   # mas não um cast
    """,
    re.VERBOSE | re.IGNORECASE,
)
valores = ChainMap({"ufs": "'SP', 'RJ'"}, {"inicio": "'2024-01-01'", "ufs": "NULL"})

def trocar(m):
    match m.lastgroup:
        case "parametro":
            return valores[m["parametro"]]
        case "comentario":
            return ""
    return m.group()

sql = TOKEN.sub(trocar, SQL)
arquivos = ["/dados/vendas_2024.csv", "/dados/vendas_old.csv", "/dados/leia.me"]

variables = {
    "SQL": textwrap.fill(sql, 40, subsequent_indent="  "),
    "Resumo": textwrap.shorten(sql, width=30, placeholder="..."),
    "Tabelas": [os.path.splitext(os.path.basename(a))[0] for a in fnmatch.filter(arquivos, "*_20[0-9][0-9].csv")],
    "Lote": int(os.getenv("STARFLOW_LOTE", 500)),
}
