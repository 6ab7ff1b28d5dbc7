# Put POSTGRES_PASSWORD (letters and digits) in a .env file beside this one, then `docker compose up`.
x-priorly: &priorly
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://priorly:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres/priorly
    REDIS_URL: redis://redis
    PRIORLY_URL: ${PRIORLY_URL:-}
  env_file:
    - {path: .env, required: false} # For email and single sign-on.
  volumes:
    - data:/data # The backups that an upgrade makes.

services:
  web:
    <<: *priorly
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *priorly
    command: [priorly, worker]
    healthcheck:
      test: [CMD, python, -c, "import os, redis; redis.from_url(os.environ['REDIS_URL']).ping()"]
      interval: 30s
    depends_on:
      web: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: priorly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=priorly]
      interval: 5s

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # Its tasks are only reminders: PostgreSQL has the queue.
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
