"""Steps the cursor back, to catch rows that reach a store late."""

from datetime import timedelta

cutoff = LastDataPoint - timedelta(days=3)

variables = {"Cutoff": cutoff.strftime("%Y-%m-%d %H:%M:%S")}
