#!/bin/sh
# Installs this checkout in the local Maven repository, and prints the table of docs/reference/performance.md.
# Arguments go to every Maven call. RUNS sets the runs behind each median; PARTS picks from run,surefire,scale.
set -eu
cd "$(dirname "$0")/.."
mvn -B -q "$@" -pl assertions,maven-plugin -am install -DskipTests -Dinvoker.skip
version=$(sed -n 's/^version=//p' framework/target/maven-archiver/pom.properties)
exec java -Druns="${RUNS:-3}" -Dparts="${PARTS:-run,surefire,scale}" -cp framework/target/test-classes \
  dev.personaunit.benchmark.SpeedBenchmark "$version" "$@"
