FROM debian:trixie-slim AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build
COPY . .
RUN scripts/build build lambert && strip build/lambert
# The packages that hold the program's shared libraries.
RUN ldd build/lambert | awk '/=>/ { print $3 }' | xargs realpath | xargs dpkg --search \
    | cut -d: -f1 | sort -u > build/runtime-packages

FROM debian:trixie-slim
COPY --from=build /src/build/runtime-packages /usr/local/share/lambert/
RUN apt-get update \
    && xargs -a /usr/local/share/lambert/runtime-packages apt-get install -y --no-install-recommends \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 lambert \
    && useradd --uid 10001 --gid lambert --home-dir /data --shell /usr/sbin/nologin lambert \
    && install -d -o lambert -g lambert -m 0700 /data
COPY --from=build /src/build/lambert /usr/local/bin/

# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
ENV LAMBERT_LISTEN=0.0.0.0:8080 LAMBERT_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["lambert", "health"]
ENTRYPOINT ["lambert"]
CMD ["serve"]
