FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml LICENSE ./
COPY .mvn .mvn
COPY schemas schemas
COPY src src
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
# curl is for health checks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/wayfield wayfield
COPY --from=build /build/target/wayfield /opt/wayfield
ENV PATH=/opt/wayfield/bin:$PATH \
    JAVA_OPTS=-XX:MaxRAMPercentage=70
# Health and metrics, which need no token. The viewer on 8080 stays on loopback unless asked.
ENV WAYFIELD_MONITOR_PORT=9464
USER 10001
WORKDIR /var/lib/wayfield
EXPOSE 8080 9464
ENTRYPOINT ["wayfield"]
CMD ["serve", "--state-dir", "/var/lib/wayfield/state"]
