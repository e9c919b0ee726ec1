import datetime as dt
import time
import pytz

FUSOS = {"001": "America/Sao_Paulo", "002": "America/Manaus", "003": "America/Cuiaba", "004": "America/Noronha"}

janelas = []
for loja, nome in FUSOS.items():
    fuso = pytz.timezone(nome)
    inicio = fuso.localize(LastDataPoint.replace(minute=0, second=0, microsecond=0))
    fim = fuso.normalize(inicio + dt.timedelta(hours=6))
    janelas.append({
        "loja": loja,
        "inicio": inicio.astimezone(pytz.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "fim": fim.isoformat(),
        "epoch_ms": int(fim.timestamp() * 1000),
        "hoje": dt.datetime.now(fuso).date().isoformat(),
    })

variables = {"Janelas": janelas, "Lote": time.strftime("%Y%m%d_%H%M%S"), "Agora": int(time.time())}
