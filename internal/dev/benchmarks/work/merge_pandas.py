import json
import runpy

with open("merge.json") as file:
    given = json.load(file)["variables"]
print(json.dumps(runpy.run_path("merge.py", given)["variables"]))
