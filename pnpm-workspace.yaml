packages:
  - packages/*
  - apps/*

verifyDepsBeforeRun: install
# The workspace runs on the Node.js of its own `node` dependency, whichever one starts pnpm.
nodeVersion: 24.24.0

allowBuilds:
  "@anthropic-ai/claude-code": true
  node: true
  "@qwen-code/audio-capture": false
  cpu-features: false
  esbuild: false
  protobufjs: false
  ssh2: false

# Without an answer, every install asks for one.
permissions:
  ai:
    skills: false

catalog:
  "@agentclientprotocol/sdk": ^2.14.0
  "@ai-sdk/anthropic": ^4.0.119
  "@ai-sdk/openai": ^4.0.133
  "@ai-sdk/openai-compatible": ^3.0.103
  "@clack/prompts": ^1.9.1
  "@electric-sql/pglite": 0.6.4 # exact: its data directory opens only in the same minor version
  "@hono/node-server": ^2.2.0
  "@testcontainers/postgresql": ^12.2.2
  "@types/pg": ^8.15.0
  "@types/ws": ^8.18.0
  commander: ^15.1.0
  croner: ^11.2.1
  fast-check: ^5.0.1
  fastest-levenshtein: ^1.0.16
  fs-native-extensions: 1.5.1 # exact: 1.6.0 crashes Node 20
  grammy: ^1.46.0
  hono: ^5.0.7
  kysely: ^0.29.10
  markdown-it: ^15.2.2
  pg: ^8.23.1
  pino: ^10.4.0
  pino-pretty: ^13.2.0
  prom-client: ^15.1.3
  string-width: ^8.1.0
  undici: ^7.16.0
  uuid: ^13.0.0
  vitest: ^5.1.2
  ws: ^8.23.4
  yaml: ^2.9.1
  zod: ^4.6.7
