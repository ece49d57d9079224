# Two replicas of the project in $PROJECT, on one PostgreSQL, behind a balancer at 127.0.0.1:5005.
# docs/deploying.md is the manual.
name: baton
services:
  baton:
    build: {context: .., dockerfile: deploy/Dockerfile}
    deploy: {replicas: 2}
    environment:
      BATON_STORE: postgres://baton@postgres/baton
      # Not in the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      # Without it, each replica would make a token of its own.
      BATON_TOKEN: ${BATON_TOKEN:?set BATON_TOKEN}
      # A name with no value is passed on only if it is set.
      BATON_JWT_KEY:
      BATON_JWT_METHOD:
      BATON_JWT_AUDIENCE:
      BATON_JWT_SLOTS:
      BATON_TRUST_SENDERS:
      BATON_CORS:
      BATON_ALLOWED_HOSTS:
      BATON_PUBLIC_URL:
      OPENAI_API_KEY:
    volumes: ["${PROJECT:?set PROJECT to a project's directory}:/project:ro"]
    depends_on: {postgres: {condition: service_healthy}}
    # Longer than `drain_seconds`.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    # No other major version can open a volume that this one wrote.
    image: postgres:17
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [conversations:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, --host=127.0.0.1, --username=baton], interval: 2s, retries: 30}
    restart: unless-stopped

  balancer:
    image: nginx:stable
    ports: ["127.0.0.1:5005:80"]
    volumes: [./nginx.conf:/etc/nginx/conf.d/default.conf:ro]
    depends_on: [baton]
    restart: unless-stopped

volumes:
  conversations:
