import itertools as it
from bisect import bisect_right
from collections import defaultdict, deque
from functools import partial, reduce
from operator import itemgetter, or_

lojas = sorted(set(LOJAS))
faixas = []
for _, grupo in it.groupby(enumerate(lojas), key=lambda par: par[1] - par[0]):
    ids = list(map(itemgetter(1), grupo))
    faixas.append(f"loja BETWEEN {ids[0]} AND {ids[-1]}" if len(ids) > 1 else f"loja = {ids[0]}")

por_servidor = defaultdict(list)
for loja, servidor in zip(lojas, it.cycle(["srv1", "srv2", "srv3"])):
    por_servidor[servidor].append(loja)

fila = deque(lojas)
fila.rotate(-3)
regiao = partial(bisect_right, [5, 13])
restante = iter(lojas)

variables = {
    "Filtro": " OR ".join(faixas),
    "PorServidor": por_servidor,
    "Ordem": list(fila),
    "Regioes": [["norte", "centro", "sul"][regiao(n)] for n in lojas],
    "Mascara": reduce(or_, (1 << n for n in lojas), 0),
    "Lotes": list(iter(lambda: list(it.islice(restante, 3)), [])),
    "Saltos": [b - a for a, b in it.pairwise(lojas)],
}
