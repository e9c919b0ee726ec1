import re
import string
import unicodedata
from collections import Counter

vistos = Counter()

def normalizar(titulo, posicao):
    titulo = re.sub(r"(?<=[a-zà-ú])(?=[A-ZÀ-Ú])", " ", titulo.replace("%", "pct"))
    titulo = unicodedata.normalize("NFKD", titulo).encode("ASCII", "ignore").decode()
    titulo = re.sub(f"[{re.escape(string.punctuation)}\\s]+", "_", titulo).strip("_").lower() or f"coluna_{posicao}"
    titulo = re.sub(r"^(?=\d)", "c_", titulo)
    vistos.update([titulo])
    return titulo if vistos[titulo] == 1 else f"{titulo}_{vistos[titulo]}"

variables = {"Colunas": [normalizar(t, i) for i, t in enumerate(CABECALHO.split(";"), 1)]}
