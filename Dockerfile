# docker build -t dovetail:0.1.0 .
FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -q -B -Dquick -Dmaven.test.skip=true -pl app -am package
RUN mkdir /opt/dovetail && tar -xzf app/target/dovetail-*.tar.gz -C /opt/dovetail --strip-components=1

FROM eclipse-temurin:17-jre
COPY --from=build /opt/dovetail /opt/dovetail
RUN cd /opt/dovetail && JAVA_OPTS=-XX:ArchiveClassesAtExit=dovetail.jsa \
  bin/dovetail run training/job.yaml --bounded && rm -r training/.dovetail
RUN install -d -o 10001 -g 10001 /var/lib/dovetail
ENV PATH=/opt/dovetail/bin:$PATH
USER 10001:10001
WORKDIR /var/lib/dovetail
EXPOSE 8080
ENTRYPOINT ["/opt/dovetail/bin/dovetail"]
