# compose.yaml runs this; see docs/staying-online.md.
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/treasure-race \
    && /opt/treasure-race/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data racer && install -d -o racer -m 700 /data
COPY --from=build /opt/treasure-race /opt/treasure-race
ENV PATH=/opt/treasure-race/bin:$PATH
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["treasure-race"]
CMD ["run"]
