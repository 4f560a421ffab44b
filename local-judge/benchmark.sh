#!/usr/bin/env bash
# Times the local judge. The first run downloads its model.
set -euo pipefail
cd "$(dirname "$0")"

mvn -B -ntp -q -f ../pom.xml -pl local-judge -am test-compile dependency:build-classpath -Dmdep.outputFile=target/classpath
java -cp "target/classes:target/test-classes:$(cat target/classpath)" dev.personaunit.localjudge.SpeedBenchmark
