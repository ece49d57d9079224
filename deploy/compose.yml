# Two replicas of the project in $PROJECT, on one PostgreSQL, behind a round-robin balancer at 127.0.0.1:5005.
name: baton
services:
  baton:
    build: {context: .., dockerfile: deploy/Dockerfile}
    deploy: {replicas: 2}
    environment:
      BATON_STORE: postgres://baton:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/baton
      BATON_TOKEN: ${BATON_TOKEN:?set BATON_TOKEN}
      OPENAI_API_KEY:
    volumes: ["${PROJECT:?set PROJECT to a project's directory}:/project:ro"]
    depends_on: {postgres: {condition: service_healthy}}
    # Longer than `drain_seconds`.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [conversations:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, --host=127.0.0.1, --username=baton], interval: 2s, retries: 30}

  balancer:
    image: nginx:stable
    ports: ["127.0.0.1:5005:80"]
    volumes: [./nginx.conf:/etc/nginx/conf.d/default.conf:ro]
    depends_on: [baton]

volumes:
  conversations:
