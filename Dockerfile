# A leaderboard, with its SQLite file in the volume /data. See docs/deploying.md.
FROM rust:1-slim-bookworm AS rust

FROM python:3.13-bookworm AS build
COPY --from=rust /usr/local/cargo /usr/local/cargo
COPY --from=rust /usr/local/rustup /usr/local/rustup
ENV CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup PATH=/usr/local/cargo/bin:$PATH
WORKDIR /source
COPY . .
RUN python -m venv /opt/plurisnake && /opt/plurisnake/bin/pip install --no-cache-dir ".[postgres]"

FROM python:3.13-slim-bookworm
RUN useradd --system --home-dir /data --uid 999 plurisnake && install -d -m 700 -o plurisnake /data
COPY --from=build /opt/plurisnake /opt/plurisnake
ENV PATH=/opt/plurisnake/bin:$PATH PLURISNAKE_DB=/data/plurisnake.db
USER 999
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=25s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["plurisnake"]
CMD ["serve", "--host", "0.0.0.0"]
