import numpy as np
import pandas as pd

done = input_0.dropna(subset=["FINISHED"]).sort_values("FINISHED", ascending=False)
last = done["FINISHED"].values[0]
age = (pd.Timestamp.now() - done["FINISHED"]) / np.timedelta64(1, "h")

variables = {
    "Since": pd.Timestamp(last).strftime("%Y-%m-%d %H:%M:%S"),
    "Day": str(last)[:10],
    "Months": sorted({str(m) for m in done["FINISHED"].values.astype("datetime64[M]")}),
    "Stale": done.loc[age > 48, "STORE"].tolist(),
    "WorkingDays": int(np.busday_count(input_0["DAY"].min(), pd.Timestamp.today().date())),
    "Busiest": input_0.loc[input_0["ROWS"] == input_0["ROWS"].max(), "UF"].to_string(index=False),
}
