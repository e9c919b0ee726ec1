"""Plain loops over ints, f-strings and dicts: at the top level, as most scripts have them, and in a function."""

total = 0
for i in range(STEPS):
    total = (total + i * i) % 1000003

lines = []
for i in range(STEPS // 4):
    lines.append(f"('store_{i % 200:03d}', {i}, {i * 0.25:.2f})")

sums = {}
for i in range(STEPS // 2):
    key = f"k{i % 5000}"
    sums[key] = sums.get(key, 0) + i


def busiest(count):
    stores = {}
    for i in range(count):
        row = {"store": i % 200, "amount": i % 97}
        if row["amount"] > 10:
            stores[row["store"]] = stores.get(row["store"], 0) + row["amount"]
    return max(stores, key=stores.get)


variables = {"Answer": f"{total} {len(','.join(lines))} {sum(sums.values())} {busiest(STEPS // 2)}"}
