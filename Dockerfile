FROM node:24-slim AS manifests
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
COPY shared/package.json shared/
COPY server/package.json server/
COPY client/package.json client/

# Scripts stay off: `prepare` would bring the development dependencies back.
FROM manifests AS dependencies
RUN npm ci --omit=dev --ignore-scripts

FROM manifests AS build
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:24-slim
WORKDIR /app
COPY --from=dependencies /app ./
COPY --from=build /app/shared/dist shared/dist
COPY --from=build /app/server/dist server/dist
COPY --from=build /app/client/dist client/dist
COPY --from=build /app/entry/dist entry/dist
RUN chmod +x entry/dist/tictactoe.js \
    && ln -s /app/entry/dist/tictactoe.js /usr/local/bin/tictactoe \
    && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production LANG=C.UTF-8 TICTACTOE_HOST=0.0.0.0 TICTACTOE_HOME=/data
USER node
VOLUME /data
EXPOSE 7333
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["node", "/app/entry/dist/health-check.js"]
ENTRYPOINT ["tictactoe"]
CMD ["serve"]
