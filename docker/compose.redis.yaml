# A server, Redis and as many workers as you like:
#   export LAMBERT_API_KEYS=$(openssl rand -hex 24) REDIS_PASSWORD=$(openssl rand -hex 24)
#   docker compose -f docker/compose.redis.yaml up --build --scale worker=4
name: lambert-shared

x-lambert: &lambert
  build: ..
  environment:
    LAMBERT_API_KEYS: ${LAMBERT_API_KEYS:?all servers need the same keys}
    LAMBERT_REDIS: redis://:${REDIS_PASSWORD:?choose one for Redis}@redis
    LAMBERT_LOG_FORMAT: json
    LAMBERT_GRACE: 25s
  depends_on:
    redis:
      condition: service_healthy
  stop_grace_period: 30s
  mem_limit: 4g
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  server:
    <<: *lambert
    command: [serve, --workers, "0"]
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *lambert
    command: [worker]
    cpus: 2
    deploy:
      replicas: 2

  redis:
    image: redis:8
    user: redis
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - 4gb
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 2m
    volumes:
      - redis:/data
    mem_limit: 6g
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  redis:
