FROM node:22-bookworm AS build
# "cuda12" adds the CUDA provider, for the gpu target.
ARG ONNXRUNTIME_NODE_INSTALL=skip
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM nvidia/cuda:12.6.3-cudnn-runtime-ubuntu24.04 AS gpu
COPY --from=build /usr/local/bin/node /usr/local/bin/node
COPY --from=build /app /app
RUN install -d -o 1000 -m 700 /data
USER 1000
ENV CHARTLINE_DATA=/data
ENTRYPOINT ["node", "/app/dist/cli/main.js"]

FROM node:22-bookworm-slim AS cpu
COPY --from=build /app /app
RUN install -d -o node -m 700 /data
USER node
ENV CHARTLINE_DATA=/data
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["serve", "--host", "0.0.0.0"]
