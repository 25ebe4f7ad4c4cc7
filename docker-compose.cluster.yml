# docker compose -f docker-compose.cluster.yml up -d
# Settings go in .env, beside this file. See docs/redis.md.
name: tictactoe-cluster

services:
  balancer:
    image: nginx:stable
    restart: unless-stopped
    logging: &logging
      driver: json-file
      options: { max-size: 10m, max-file: "5" }
    # nginx has to be told where DNS is, to follow replicas as they come and go.
    command:
      - sh
      - -c
      - |
        awk '/^nameserver/ { print "resolver " $$2 " valid=1s ipv6=off;"; exit }' /etc/resolv.conf >/tmp/resolver.conf
        exec nginx -g 'daemon off;'
    depends_on:
      node:
        condition: service_healthy
    ports:
      - "${TICTACTOE_PORT:-7333}:7333"
    volumes:
      - ./docker/nginx.conf:/etc/nginx/nginx.conf:ro

  node:
    build: .
    image: tictactoe:local
    restart: unless-stopped
    logging: *logging
    deploy:
      replicas: 2
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    depends_on:
      valkey:
        condition: service_healthy
    env_file:
      - { path: .env, required: false }
    environment:
      # The published port follows TICTACTOE_PORT. The container's own address, port and data folder never change.
      TICTACTOE_HOST: 0.0.0.0
      TICTACTOE_PORT: 7333
      TICTACTOE_HOME: /data
      TICTACTOE_STORE: redis://valkey
      TICTACTOE_TRUST_PROXY: private
      TICTACTOE_PUBLIC_URL: ${TICTACTOE_PUBLIC_URL:-}
      TICTACTOE_ADMIN_TOKEN: ${TICTACTOE_ADMIN_TOKEN:-}

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    logging: *logging
    command: valkey-server --protected-mode no --appendonly yes --appendfsync always --maxmemory-policy noeviction
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 2s
      retries: 60
    volumes:
      - rooms:/data

volumes:
  rooms:
