def ranges(ids):
    """1,2,3,7 -> (1,3),(7,7)"""
    it = iter(sorted(set(ids)))
    try:
        start = end = next(it)
    except StopIteration:
        return
    for n in it:
        if n != end + 1:
            yield start, end
            start = n
        end = n
    yield start, end


def batched(items, size):
    it = iter(items)
    while batch := [x for _, x in zip(range(size), it)]:
        yield batch


def flatten(tree, prefix=""):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


ids = [int(x) for x in IDS.replace(";", ",").split(",") if x.strip().isdigit()]
first, *middle, last = ids

variables = {
    "Filtro": " OR ".join(f"id = {a}" if a == b else f"id BETWEEN {a} AND {b}" for a, b in ranges(ids)),
    "Vazio": list(ranges([])),
    "Lotes": [",".join(map(str, lote)) for lote in batched(ids, 4)],
    "Distintos": list(set(ids)),
    "Faltam": list(set(range(100, 110)) - set(ids)),
    "Pontas": [first, len(middle), last],
    "PrimeiroPar": next((n for n in ids if n % 2 == 0 and n > 200), None),
    **{k.upper(): v for k, v in flatten(CONFIG)},
}
