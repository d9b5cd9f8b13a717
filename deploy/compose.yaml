# LifeOS with chat, embeddings and vectors on servers of their own, behind Caddy. Only Caddy has published ports.
# docs/deployment.md has the steps.
name: lifeos

x-llama-server: &llama-server
  image: ghcr.io/ggml-org/llama.cpp:server
  restart: unless-stopped
  environment:
    LLAMA_CACHE: /models
  volumes: ["gguf:/models"]

services:
  lifeos:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      TZ: ${TZ:-UTC}
      LIFEOS_ALLOWED_HOSTS: '["${SITE:?Set SITE to the name that you will open LifeOS at}"]'
      LIFEOS_CHAT_URL: http://chat:8080/v1
      LIFEOS_EMBEDDING_URL: http://embeddings:8080/v1
      LIFEOS_QDRANT_URL: http://qdrant:6333
      LIFEOS_PROXY_SECRET: ${PROXY_SECRET:-}
    volumes: ["data:/data", "models:/models"]
    depends_on: [chat, embeddings, qdrant]

  chat:
    <<: *llama-server
    command: >-
      --host 0.0.0.0 --port 8080 --jinja --parallel 4 --ctx-size 16384
      --hf-repo nvidia/NVIDIA-Nemotron-3-Nano-4B-GGUF --hf-file NVIDIA-Nemotron3-Nano-4B-Q4_K_M.gguf

  embeddings:
    <<: *llama-server
    command: >-
      --host 0.0.0.0 --port 8080 --embeddings --ctx-size 2048 --batch-size 2048 --ubatch-size 2048
      --hf-repo nomic-ai/nomic-embed-text-v1.5-GGUF --hf-file nomic-embed-text-v1.5.Q8_0.gguf

  qdrant:
    image: qdrant/qdrant:latest
    restart: unless-stopped
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["vectors:/qdrant/storage"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE: ${SITE}
      UPSTREAM: lifeos:7860
      AUTHELIA: ${AUTHELIA:-authelia:9091}
      PROXY_SECRET: ${PROXY_SECRET:-}
    ports: ["80:80", "443:443"]
    volumes: ["./${CADDYFILE:-Caddyfile.password}:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [lifeos]

volumes:
  certificates:
  data:
  gguf:
  models:
  vectors:
