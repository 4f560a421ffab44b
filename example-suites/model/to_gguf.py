"""Converts a SmolLM2 or SmolLM3 checkpoint to a 16-bit GGUF file, which llama.cpp can quantize and serve.

Usage: to_gguf.py MODEL_NAME OUTPUT_FILE
"""
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the checkpoint's bfloat16)
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open

model, output = sys.argv[1:]


def read_json(name: str) -> Any:
    return json.loads(Path(hf_hub_download(model, name)).read_text(encoding="utf-8"))


def read_tensors(files: list[str]) -> Iterator[tuple[str, NDArray[Any]]]:
    for file in files:
        with safe_open(hf_hub_download(model, file), "np") as checkpoint:
            for name in checkpoint.keys():
                yield name, checkpoint.get_tensor(name)


def token_type(added: dict[str, Any]) -> gguf.TokenType:
    # llama.cpp leaves control tokens out of a reply, so a marker such as <tool_call> must not be one.
    return gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED


config = read_json("config.json")
tokenizer = read_json("tokenizer.json")
heads = config["num_attention_heads"]

if config["model_type"] == "smollm3":
    architecture, pre_tokenizer = gguf.MODEL_ARCH.SMOLLM3, "llama-bpe"
    shards = sorted(set(read_json("model.safetensors.index.json")["weight_map"].values()))
    template = None  # serve.sh gives one.
else:
    architecture, pre_tokenizer = gguf.MODEL_ARCH.LLAMA, "smollm"
    shards = ["model.safetensors"]
    template = read_json("tokenizer_config.json")["chat_template"]

writer = gguf.GGUFWriter(output, gguf.MODEL_ARCH_NAMES[architecture])
writer.add_name(model)
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_rope_dimension_count(config["hidden_size"] // heads)
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
tokens = sorted(vocabulary, key=vocabulary.get)
types = {token["content"]: token_type(token) for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre(pre_tokenizer)
writer.add_token_list(tokens)
writer.add_token_types([types.get(t, gguf.TokenType.NORMAL) for t in tokens])
writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
if template:
    writer.add_chat_template(template)

names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
rotated = {"q_proj": heads, "k_proj": config["num_key_value_heads"]}
for name, tensor in read_tensors(shards):
    groups = rotated.get(name.split(".")[-2])
    if groups:
        # The checkpoint keeps the two halves of each rotary pair apart; llama.cpp wants them adjacent.
        tensor = tensor.reshape(groups, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    precision = np.float32 if tensor.ndim == 1 else np.float16
    writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), tensor.astype(precision))

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
