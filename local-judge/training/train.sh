#!/usr/bin/env bash
# Trains the local judge's head on the files in data, and writes it to the module's resources.
# Needs Python 3.10 or later. Set PYTHON to one that has the requirements already, or they are installed in target.
set -euo pipefail
cd "$(dirname "$0")/.."

mvn -B -ntp -q -f ../pom.xml -pl local-judge -am test-compile dependency:build-classpath -Dmdep.outputFile=target/classpath
java -Dfile.encoding=UTF-8 -cp "target/classes:target/test-classes:$(cat target/classpath)" \
  dev.personaunit.localjudge.TrainingExamples training/data/*.jsonl >target/examples.jsonl

if [ -z "${PYTHON:-}" ]; then
  python3 -m venv target/venv
  target/venv/bin/pip install --quiet --requirement training/requirements.txt
  PYTHON=target/venv/bin/python
fi
HF_HUB_DISABLE_TELEMETRY=1 "$PYTHON" training/train.py target/examples.jsonl \
  src/main/resources/dev/personaunit/localjudge/head.safetensors
