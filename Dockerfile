# compose.yaml runs this; see docs/staying-online.md.
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/treasure-race \
    && /opt/treasure-race/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.13-slim
RUN groupadd --gid 10001 racer && useradd --uid 10001 --gid 10001 --home-dir /data racer \
    && install -d -o racer -m 700 /data
COPY --from=build /opt/treasure-race /opt/treasure-race
ENV PATH=/opt/treasure-race/bin:$PATH
# Given this, the bot hands a volume that root owns to user 10001, becomes that user, and refuses to keep
# its results outside a volume. The image declares none, as Railway rejects one that does.
ENV TREASURE_RACE_DATA=/data
WORKDIR /data
ENTRYPOINT ["treasure-race"]
CMD ["run"]
