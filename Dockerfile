FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npx -y pnpm@12.31.0 install --frozen-lockfile \
 && npx -y pnpm@12.31.0 exec turbo run build --filter=@coffer/gateway \
 && npx -y pnpm@12.31.0 --dir apps/gateway pack --out /coffer.tgz

FROM node:24-bookworm-slim
# The agents to install beside the gateway.
ARG AGENTS="@anthropic-ai/claude-code @openai/codex"
# bubblewrap and socat make the agents' sandbox, which also needs the security options in compose.yaml.
# procps lets the gateway find an agent's leftover processes, and tini reaps them.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates git openssh-client procps socat tini \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /coffer.tgz /tmp/coffer.tgz
RUN npm install -g /tmp/coffer.tgz $AGENTS \
 && npm cache clean --force \
 && rm /tmp/coffer.tgz

USER node
WORKDIR /home/node
# Holds Coffer's home and the agents' logins.
VOLUME /home/node
ENV COFFER_ADMIN_HOST=0.0.0.0 COFFER_WEBHOOKS_HOST=0.0.0.0
EXPOSE 7420 7421
HEALTHCHECK --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7420/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "coffer"]
CMD ["start"]
