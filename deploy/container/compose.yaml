# Hard Yards behind Caddy, at https://SITE/sail/:
#   SITE=example.com docker compose -f deploy/container/compose.yaml up --build --detach
services:
  hardyards:
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    restart: always
    environment:
      HARDYARDS_ADMIN_TOKEN: ${HARDYARDS_ADMIN_TOKEN:-}
      # No port is published, so only the containers of this file can connect.
      HARDYARDS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    stop_grace_period: 30s

  caddy:
    image: caddy:2
    restart: always
    environment:
      SITE: ${SITE:-localhost}
      UPSTREAM: hardyards:8080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ../proxy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
