FROM mambaorg/micromamba:2 AS micromamba

FROM debian:trixie-slim AS build
WORKDIR /src
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY scripts/install-packages scripts/install-toolchain scripts/packages.txt scripts/
RUN scripts/install-packages build package && scripts/install-toolchain /usr/local
COPY . .
RUN scripts/package -DCMAKE_UNITY_BUILD=ON

FROM debian:trixie-slim
COPY --from=build /src/build/lambert_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/lambert_*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/lambert_*.deb \
    && groupadd --gid 10001 lambert \
    && useradd --uid 10001 --gid lambert --home-dir /data --shell /usr/sbin/nologin lambert \
    && install -d -o lambert -g lambert -m 0700 /data

# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
ENV LAMBERT_LISTEN=0.0.0.0:8080 LAMBERT_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["lambert", "health"]
ENTRYPOINT ["lambert"]
CMD ["serve"]
