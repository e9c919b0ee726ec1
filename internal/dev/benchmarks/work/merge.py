import pandas as pd

CUSTOMERS = ROWS // 10
sales = pd.DataFrame({"id": range(ROWS)})
sales["customer"] = sales["id"] * 7919 % CUSTOMERS
sales["amount"] = sales["id"] * 104729 % 1000003 / 100
sales["code"] = "C" + sales["customer"].astype(str)
customers = sales.head(CUSTOMERS)[["customer", "code"]].assign(region=lambda d: d["customer"] % 27)

sums = []
for turn in range(10):
    by_number = sales.merge(customers.drop(columns="code"), on="customer").sort_values("amount")
    by_text = sales.merge(customers.drop(columns="customer"), on="code", how="left").sort_values(["code", "amount"])
    for result in (by_number, by_text):
        sums.append(int(result["region"].sum()) + int(result["id"].iloc[turn]))

variables = {"Sums": sums}
