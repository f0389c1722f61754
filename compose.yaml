# Coffer on Postgres. Put POSTGRES_PASSWORD, the bot's token and any other variable in a .env file beside this one.
services:
  coffer:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    depends_on:
      postgres:
        condition: service_healthy
    # Docker's default profiles forbid the namespaces that the agents' sandbox is made of. Without these lines,
    # Claude Code and Codex ask before each command.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges=true
    cap_drop: [ALL]
    env_file: .env
    environment:
      COFFER_DATABASE_URL: postgres://coffer:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@postgres/coffer
      # These three may also come from the shell.
      TELEGRAM_BOT_TOKEN:
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
    ports:
      - 127.0.0.1:7420:7420
      - 127.0.0.1:7421:7421
    volumes:
      - home:/home/node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: coffer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to letters and digits}
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket only.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=coffer"]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  home:
  database:
