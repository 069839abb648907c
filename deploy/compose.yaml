# A whole public site on one machine. Copy example.env to .env, fill it in, and run: docker compose up --build -d

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-tablebots: &tablebots
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgresql://tablebots@postgres:5432/tablebots
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    TABLEBOTS_URL: ${TABLEBOTS_URL:?set TABLEBOTS_URL in .env}
    TABLEBOTS_PROXY: "*" # The web container publishes no port, so only the proxy reaches it.
    TABLEBOTS_LOG_LEVEL: ${TABLEBOTS_LOG_LEVEL:-info}
    TABLEBOTS_MAIL_FROM: ${TABLEBOTS_MAIL_FROM:-}
    TABLEBOTS_MAIL_URL: ${TABLEBOTS_MAIL_URL:-}
    TABLEBOTS_QUOTAS: ${TABLEBOTS_QUOTAS:-}
    TABLEBOTS_REGISTRATION_OPEN: ${TABLEBOTS_REGISTRATION_OPEN:-}
    TABLEBOTS_S3_URL: ${TABLEBOTS_S3_URL:-}
    TABLEBOTS_SECRET_KEY: ${TABLEBOTS_SECRET_KEY:-}
    TABLEBOTS_TIME_ZONE: ${TABLEBOTS_TIME_ZONE:-}

x-worker: &worker
  <<: *tablebots
  cpu_shares: 256 # When the cores are busy, pages come first.
  depends_on:
    web: # It migrates the database before it answers.
      condition: service_healthy

x-pulse: &pulse
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  web:
    <<: *tablebots
    command: [tablebots, serve, --host, 0.0.0.0, --port, "8000", --no-workers]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 120s

  photos:
    <<: *worker
    command: >-
      celery --app tablebots.site.celery worker --queues photos --hostname photos@%h --include vision.reader
      --concurrency ${PHOTO_WORKERS:-2} --without-gossip --without-mingle --without-heartbeat
    healthcheck:
      <<: *pulse
      test: [CMD, tablebots, manage, ready, --only=photo-worker]

  matches:
    <<: *worker
    command: >-
      celery --app tablebots.site.celery worker --queues matches --hostname matches@%h
      --concurrency ${MATCH_WORKERS:-2} --without-gossip --without-mingle --without-heartbeat
    healthcheck:
      <<: *pulse
      test: [CMD, tablebots, manage, ready, --only=match-worker]

  beat:
    <<: *worker
    command: celery --app tablebots.site.celery beat
    healthcheck: # Idle workers have a pulse only because beat rings for them.
      <<: *pulse
      test: [CMD, tablebots, manage, ready, --only=broker, --only=photo-worker]

  postgres:
    <<: *service
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: tablebots
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    shm_size: 256m
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck: # Over TCP: while it initialises, a server that is about to restart answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=tablebots]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7.0-bookworm
    command: [redis-server, --save, ""] # It holds nothing that the database doesn't.
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2-alpine
    environment:
      TABLEBOTS_URL: ${TABLEBOTS_URL:?set TABLEBOTS_URL in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s

networks:
  # Without IPv6 here, Docker relays each IPv6 visitor from its own address, and they all share one set of quotas.
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7a:b1eb:75c3::/64 # Private, like 10.0.0.0.

volumes:
  certificates:
  data:
  postgres:
