#!/bin/sh
# Installs this checkout in the local Maven repository, and prints the table of docs/reference/performance.md.
# Arguments go to every Maven call. RUNS sets the runs behind each median; PARTS picks from run,surefire,scale.
# BASE names a commit to measure beside the checkout.
set -eu
cd "$(dirname "$0")/.."
install() { mvn -B -q "$@" -pl assertions,maven-plugin -am install -Pquickstart -Dinvoker.skip; }

install "$@"
versions=$(sed -n 's/^version=//p' framework/target/maven-archiver/pom.properties)
if [ -n "${BASE:-}" ]; then
  base=$(git rev-parse --short "$BASE")
  copy=$(mktemp -d)
  git archive "$base" | tar -x -C "$copy"
  (
    cd "$copy"
    mvn -B -q "$@" org.codehaus.mojo:versions-maven-plugin:2.18.0:set -DnewVersion="$base"
    install "$@" -DskipTests
  )
  rm -rf "$copy"
  versions=$versions,$base
fi
exec java -Druns="${RUNS:-3}" -Dparts="${PARTS:-run,surefire,scale}" -cp framework/target/test-classes \
  dev.personaunit.benchmark.SpeedBenchmark "$versions" "$@"
