# From the repository's root: docker build -f deploy/Dockerfile -t baton .
FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --features otlp

# A project with an `actions_module` or a stdio MCP server needs its interpreter added.
FROM debian:bookworm-slim
ENV BATON_EMBEDDINGS_DIR=/opt/embeddings
ARG ENGLISH=all-MiniLM-L6-v2
ARG MULTILINGUAL=paraphrase-multilingual-MiniLM-L12-v2
# The models' folders are made here, since ADD would give them the files' mode and nobody could enter them.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home baton \
    && mkdir -p $BATON_EMBEDDINGS_DIR/$ENGLISH $BATON_EMBEDDINGS_DIR/$MULTILINGUAL

# tests/deploy holds these to src/clients/embedding/model.rs.
ARG HF_ENDPOINT=https://huggingface.co
ARG SOURCE_EN=sentence-transformers/$ENGLISH/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41
ADD --chmod=644 --checksum=sha256:953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41 \
    $HF_ENDPOINT/$SOURCE_EN/config.json $BATON_EMBEDDINGS_DIR/$ENGLISH/config.json
ADD --chmod=644 --checksum=sha256:be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037 \
    $HF_ENDPOINT/$SOURCE_EN/tokenizer.json $BATON_EMBEDDINGS_DIR/$ENGLISH/tokenizer.json
ADD --chmod=644 --checksum=sha256:53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db \
    $HF_ENDPOINT/$SOURCE_EN/model.safetensors $BATON_EMBEDDINGS_DIR/$ENGLISH/model.safetensors
ARG SOURCE_ALL=sentence-transformers/$MULTILINGUAL/resolve/e8f8c211226b894fcb81acc59f3b34ba3efd5f42
ADD --chmod=644 --checksum=sha256:6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e \
    $HF_ENDPOINT/$SOURCE_ALL/config.json $BATON_EMBEDDINGS_DIR/$MULTILINGUAL/config.json
ADD --chmod=644 --checksum=sha256:2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8 \
    $HF_ENDPOINT/$SOURCE_ALL/tokenizer.json $BATON_EMBEDDINGS_DIR/$MULTILINGUAL/tokenizer.json
ADD --chmod=644 --checksum=sha256:eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b \
    $HF_ENDPOINT/$SOURCE_ALL/model.safetensors $BATON_EMBEDDINGS_DIR/$MULTILINGUAL/model.safetensors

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
