# The Playground's files, which the binary embeds.
FROM node:24-slim AS playground
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /src
COPY Makefile ./
COPY internal/transport/web internal/transport/web
RUN make internal/transport/web/static/npm/graphiql.js && test -f internal/transport/web/static/npm/graphiql.js

FROM golang:1.26 AS build
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=playground /src/internal/transport/web/static/npm internal/transport/web/static/npm
ARG VERSION=dev
RUN make --old-file=internal/transport/web/static/npm/graphiql.js build VERSION="$VERSION" && mkdir /data

FROM scratch
# For TLS to PostgreSQL or to a trace collector.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/amber /usr/local/bin/amber
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/local/bin AMBER_LISTEN=:8080 SQLITE_TMPDIR=/data
EXPOSE 8080
ENTRYPOINT ["amber"]
CMD ["serve"]
