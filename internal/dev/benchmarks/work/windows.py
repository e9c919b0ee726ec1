import pandas as pd

amounts = pd.Series(range(ROWS)) * 104729 % 1000003
windows = [amounts.expanding(), amounts.rolling(ROWS // 4)] * 10
variables = {"Sums": [int(window.max().sum()) for window in windows]}
