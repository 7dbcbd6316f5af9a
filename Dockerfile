# docker build -t recount .
# docker run --rm --user "$(id -u)" -v "$PWD:/repo" recount summarize
FROM golang:1.26-trixie AS build
ENV GOTOOLCHAIN=auto
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=development
RUN scripts/release "$VERSION" && mkdir /release && tar -xzf dist/*.tar.gz -C /release --strip-components=1

FROM debian:trixie-slim
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
 && rm -rf /var/lib/apt/lists/* \
 && git config --system --add safe.directory /repo
COPY --from=build /release/recount /usr/local/bin/
COPY --from=build /release/THIRD_PARTY_LICENSES /usr/share/doc/recount/
# A folder that any --user can write to.
ENV RECOUNT_CACHE_DIR=/tmp/recount
USER nobody
WORKDIR /repo
ENTRYPOINT ["recount"]
