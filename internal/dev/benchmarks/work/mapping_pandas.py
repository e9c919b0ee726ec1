import json
import runpy

import pandas as pd

with open("mapping.json") as file:
    (spec,) = json.load(file)["inputs"]
frame = pd.DataFrame(spec["rows"], columns=[column["name"] for column in spec["columns"]])
print(json.dumps(runpy.run_path("mapping.py", {"input_0": frame})["variables"]))
