# docker compose -f docker/compose.yaml up --build
services:
  lambert:
    build: ..
    image: lambert
    ports:
      - 127.0.0.1:8080:8080
    environment:
      # Without keys the server makes one: docker compose exec lambert cat api-key
      LAMBERT_API_KEYS: ${LAMBERT_API_KEYS:-}
      LAMBERT_LOG_FORMAT: json
      LAMBERT_GRACE: 25s
    stop_grace_period: 30s
    volumes:
      - data:/data
    mem_limit: 4g
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
