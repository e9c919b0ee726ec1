import pandas as pd

log = input_0[input_0.OK == True].sort_values("FINISHED")
weekly = log.resample("W", on="FINISHED").ROWS.sum()
priced = pd.merge_asof(log, input_1, left_on="FINISHED", right_on="FROM_DAY")
size = pd.cut(input_0.ROWS, [0, 100, 1000, float("inf")], labels=["small", "medium", "large"], include_lowest=True)
by_month = log.groupby([pd.Grouper(key="FINISHED", freq="MS"), "UF"]).AMOUNT.sum()

variables = {
    "Weekly": {week.strftime("%G-W%V"): int(rows) for week, rows in weekly.items()},
    "Trend": weekly.rolling(2, min_periods=1).mean().tolist(),
    "Dollars": (priced.AMOUNT.astype(float) / priced.RATE).round(2).tolist(),
    "Sizes": input_0.groupby(size, observed=False).STORE.nunique().to_dict(),
    "Months": [f"{month:%Y%m} {uf} {total}" for (month, uf), total in by_month.items()],
    "March": log.set_index("FINISHED").loc["2024-03", "STORE"].tolist(),
}
