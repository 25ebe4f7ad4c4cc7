# Settings go in .env, beside this file. See docs/hosting.md.
services:
  server:
    build: .
    image: tictactoe:local
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "5" }
    <<: &locked-down
      read_only: true
      cap_drop: [ALL]
      security_opt: [no-new-privileges]
    ports:
      - "${TICTACTOE_PORT:-7333}:7333"
    env_file:
      - { path: .env, required: false }
    environment:
      # The published port follows TICTACTOE_PORT. The container's own address, port and data folder never change.
      TICTACTOE_HOST: 0.0.0.0
      TICTACTOE_PORT: 7333
      TICTACTOE_HOME: /data
      TICTACTOE_PUBLIC_URL: ${TICTACTOE_PUBLIC_URL:-}
      TICTACTOE_ADMIN_TOKEN: ${TICTACTOE_ADMIN_TOKEN:-}
    volumes:
      - rooms:/data

  # docker compose run --rm client [COMMAND]
  client:
    build: .
    image: tictactoe:local
    <<: *locked-down
    profiles: [client]
    entrypoint: [tictactoe] # naming it clears the image's default command, `serve`
    depends_on:
      server:
        condition: service_healthy
    healthcheck:
      disable: true
    stdin_open: true
    environment:
      TICTACTOE_SERVER: server
      TICTACTOE_COMMAND: docker compose run --rm client
    volumes:
      - tokens:/data

volumes:
  rooms:
  tokens:
