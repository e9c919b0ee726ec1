lake: data/lake
mounts:                                  # without these, the flow uses the buckets themselves
  gs://aviation-landing: buckets/landing
  gs://aviation-raw: data/raw
