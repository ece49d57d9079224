# From the repository's root: docker build -f deploy/Dockerfile -t baton .
FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --features otlp

# A project with an `actions_module` or a stdio MCP server needs its interpreter added.
FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home baton
COPY --from=build /src/target/release/baton /usr/local/bin/baton
USER baton
WORKDIR /home/baton
ENV BATON_HOST=0.0.0.0 BATON_LOG_FORMAT=json BATON_STORE=sqlite:/home/baton/baton.db
EXPOSE 5005
ENTRYPOINT ["baton"]
CMD ["run", "/project"]
