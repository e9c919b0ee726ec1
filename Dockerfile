# This file has never been built: the project's test machines have no Docker engine.
FROM golang:1.26-bookworm AS build
WORKDIR /source
COPY . .
RUN scripts/release /dist && mkdir /release && tar -C /release --strip-components=1 -xzf /dist/starflow-*.tar.gz

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates libstdc++6 && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home starflow && install -d -o starflow /project
COPY --from=build /release/starflow /usr/local/bin/
COPY --from=build /release/LICENSE /release/THIRD_PARTY_NOTICES /usr/share/doc/starflow/
USER starflow
WORKDIR /project
ENTRYPOINT ["starflow"]
