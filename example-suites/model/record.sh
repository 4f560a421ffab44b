#!/usr/bin/env bash
# Records an example's missing calls from the model that serve.sh serves, or from the one at $LLM_URL.
# Usage: record.sh EXAMPLE [Maven arguments], such as: record.sh quickstart -Dprompt=eager
# Add -Dpersonaunit.mode=refresh to record every call again. A crossed gate still leaves its recordings.
set -euo pipefail
example=${1:?Name a folder in example-suites}
shift
cd "$(dirname "$0")/../.."
exec mvn -Pquickstart -pl "example-suites/$example" -am verify -Dpersonaunit.mode=auto "$@"
