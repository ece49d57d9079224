# From the repository's root: docker build -f deploy/Dockerfile -t baton .
FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --features otlp

# A project with an `actions_module` or a stdio MCP server needs its interpreter added.
FROM debian:bookworm-slim
ENV BATON_EMBEDDINGS_DIR=/opt/embeddings
# The model's folder is made here, since ADD would give it the files' mode and nobody could enter it.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home baton && mkdir $BATON_EMBEDDINGS_DIR

# tests/deploy holds these to src/clients/embedding/files.rs.
ARG HF_ENDPOINT=https://huggingface.co
ARG MODEL=sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41
ADD --chmod=644 --checksum=sha256:953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41 \
    $HF_ENDPOINT/$MODEL/config.json $BATON_EMBEDDINGS_DIR/config.json
ADD --chmod=644 --checksum=sha256:be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037 \
    $HF_ENDPOINT/$MODEL/tokenizer.json $BATON_EMBEDDINGS_DIR/tokenizer.json
ADD --chmod=644 --checksum=sha256:53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db \
    $HF_ENDPOINT/$MODEL/model.safetensors $BATON_EMBEDDINGS_DIR/model.safetensors

COPY --from=build /src/target/release/baton /usr/local/bin/baton
COPY --chmod=755 deploy/entrypoint.sh /usr/local/bin/entrypoint.sh
USER baton
WORKDIR /home/baton
# Holds the SQLite store and the token.
VOLUME /home/baton
ENV BATON_HOST=0.0.0.0 BATON_LOG_FORMAT=json BATON_STORE=sqlite:/home/baton/baton.db
EXPOSE 5005
ENTRYPOINT ["entrypoint.sh"]
CMD ["run", "/project"]
