from datetime import timedelta

import pandas as pd

FIRST = pd.Timestamp("2020-01-01")
state = (
    input_0.assign(UF=lambda d: d.UF.fillna("??"), OK=lambda d: d.OK.fillna(False).astype(bool))
    .sort_values(["STORE", "FINISHED"], na_position="first")
    .groupby("STORE", as_index=False)
    .agg(uf=("UF", "last"), last=("FINISHED", "max"), failures=("OK", lambda ok: int((~ok).sum())), day=("DAY", "max"))
)
state["since"] = (state["last"].fillna(FIRST) - timedelta(minutes=30)).dt.floor("15min")

clauses = [
    f"(store = {row.STORE} AND changed >= '{row.since.isoformat(sep=' ')}')"
    for row in state.itertuples(index=False)
    if not (row.failures and pd.isna(row.last))
]
variables = {
    "Where": " OR ".join(clauses) or "1 = 0",
    "State": state.drop(columns="last").to_json(orient="records", date_format="iso"),
    "Rows": [list(map(str, row)) for row in input_0.values[3:]],
}
