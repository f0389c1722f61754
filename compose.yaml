# Coffer on Postgres. Put POSTGRES_PASSWORD, and any other variable named below, in a .env file beside this one.
services:
  coffer:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      COFFER_DATABASE_URL: postgres://coffer:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@postgres/coffer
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
