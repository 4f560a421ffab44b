#!/usr/bin/env bash
# Serves an example's model on http://127.0.0.1:8089/v1 until stopped. The first start downloads and converts it.
# Usage: serve.sh [smollm2|smollm3] [llama-server arguments]. The default is smollm2; only smollm3 calls tools.
# Needs Python 3 and llama.cpp (llama-server, llama-quantize) on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/personaunit/model

model=smollm2
if [[ $# -gt 0 && $1 != -* ]]; then
  model=$1
  shift
fi
case $model in
  smollm2)
    checkpoint=HuggingFaceTB/SmolLM2-1.7B-Instruct
    name=smollm2-1.7b-instruct
    ;;
  smollm3)
    checkpoint=HuggingFaceTB/SmolLM3-3B
    name=smollm3-3b
    set -- --jinja --chat-template-file "$here/smollm3.jinja" "$@"
    ;;
  *)
    echo "Unknown model '$model'. Choose smollm2 or smollm3." >&2
    exit 2
    ;;
esac
weights=$cache/$name-q4_0.gguf

if [ ! -f "$weights" ]; then
  mkdir -p "$cache"
  python3 -m venv "$cache/venv"
  "$cache/venv/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$cache/venv/bin/python" "$here/to_gguf.py" "$checkpoint" "$cache/f16.gguf"
  llama-quantize "$cache/f16.gguf" "$weights.part" Q4_0
  mv "$weights.part" "$weights"
  rm "$cache/f16.gguf"
fi

exec llama-server --model "$weights" --alias "$name" --host 127.0.0.1 --port 8089 \
  --parallel 8 --ctx-size 16384 "$@"
