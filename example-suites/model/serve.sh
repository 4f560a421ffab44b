#!/usr/bin/env bash
# Serves the examples' model on http://127.0.0.1:8089/v1 until stopped. The first start downloads and converts it.
# Needs Python 3 and llama.cpp (llama-server, llama-quantize) on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/personaunit/model
weights=$cache/smollm2-1.7b-instruct-q4_0.gguf

if [ ! -f "$weights" ]; then
  mkdir -p "$cache"
  python3 -m venv "$cache/venv"
  "$cache/venv/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$cache/venv/bin/python" "$here/to_gguf.py" HuggingFaceTB/SmolLM2-1.7B-Instruct "$cache/f16.gguf"
  llama-quantize "$cache/f16.gguf" "$weights.part" Q4_0
  mv "$weights.part" "$weights"
  rm "$cache/f16.gguf"
fi

exec llama-server --model "$weights" --alias smollm2-1.7b-instruct --host 127.0.0.1 --port 8089 \
  --parallel 8 --ctx-size 16384 "$@"
