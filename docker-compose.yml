# There are no default secrets: set NEO4J_PASSWORD and CHARTLINE_TOKEN, for instance in a .env file.
# For the queue or gpu profile, also set REDIS_URL=redis://redis:6379.
name: chartline

x-chartline: &chartline
  build: { context: ., target: cpu }
  restart: unless-stopped
  stop_grace_period: 2m
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
    CHARTLINE_TOKEN: ${CHARTLINE_TOKEN:?set CHARTLINE_TOKEN}
    CHARTLINE_READ_TOKEN: ${CHARTLINE_READ_TOKEN:-}
    REDIS_URL: ${REDIS_URL:-}
  depends_on:
    neo4j: { condition: service_healthy }

services:
  server:
    <<: *chartline
    ports: ["127.0.0.1:4000:4000"]
    networks: [default, private]
    volumes: ["server:/data"]

  worker:
    <<: *chartline
    profiles: [queue]
    command: [worker]
    networks: [private]
    deploy: { replicas: 2 }

  gpu-worker:
    <<: *chartline
    profiles: [gpu]
    build: { context: ., target: gpu, args: { ONNXRUNTIME_NODE_INSTALL: cuda12 } }
    command: [worker, --device, cuda]
    networks: [private]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    networks: [private]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      retries: 30

  redis:
    image: redis:7
    profiles: [queue, gpu]
    restart: unless-stopped
    # Nothing is written to disk, so a note's text is gone once it is stored.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory-policy, noeviction]
    networks: [private]

networks:
  private: { internal: true }

volumes:
  server:
  neo4j:
