"""The entailment model with its head: low-rank changes to the upper layers, and one linear layer on each clause."""
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from examples import LABELS, Passage

LAYERS = 6
ATTENTION_HEADS = 12
WIDTH = 768
FIRST_ADAPTED_LAYER = 2
RANK = 16
FIRST_POSITION = 2  # RoBERTa numbers its positions from here.
MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class Judge(nn.Module):
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.frozen = load_file(weights)
        self.adapters: dict[str, tuple[nn.Parameter, nn.Parameter]] = {}
        for layer in range(FIRST_ADAPTED_LAYER, LAYERS):
            for matrix in MATRICES:
                name = f"roberta.encoder.layer.{layer}.{matrix}"
                rows, columns = self.frozen[name + ".weight"].shape
                down = nn.Parameter(torch.randn(RANK, columns) / columns**0.5)
                self.adapters[name] = (down, nn.Parameter(torch.zeros(rows, RANK)))
        self.trained = nn.ParameterList(part for pair in self.adapters.values() for part in pair)
        # A score for each label, and one for going on with the claim of the clause before.
        self.output = nn.Linear(WIDTH, len(LABELS) + 1)
        # The first token holds the model's verdict on the whole passage, which is a clause's own if it stands alone.
        self.alone = nn.Linear(WIDTH, len(LABELS) + 1, bias=False)
        nn.init.zeros_(self.alone.weight)

    def forward(self, passages: list[Passage]) -> list[tuple[Tensor, Tensor]]:
        """For each passage: each clause's scores, and its likeness to each fact."""
        results = []
        for passage, states in zip(passages, self._encode([passage.tokens for passage in passages])):
            facts = torch.stack([states[start:end].mean(0) for start, end in passage.fact_spans])
            clauses = torch.stack([states[start:end].mean(0) for start, end in passage.clause_spans])
            scores = self.output(clauses) + (self.alone(states[0]) if len(clauses) == 1 else 0)
            results.append((scores, F.normalize(clauses) @ F.normalize(facts).T))
        return results

    def save(self, file: Path) -> None:
        tensors = {"output.weight": self.output.weight.data, "output.bias": self.output.bias.data}
        tensors["alone.weight"] = self.alone.weight.data
        for name, (down, up) in self.adapters.items():
            tensors |= {name + ".weight.down": down.data, name + ".weight.up": up.data}
        save_file(tensors, file)

    def _encode(self, texts: list[list[int]]) -> tuple[Tensor, ...]:
        """The last layer's states. The texts stand end to end, since padding would double the work on a CPU."""
        lengths = [len(tokens) for tokens in texts]
        positions = torch.cat([torch.arange(length) + FIRST_POSITION for length in lengths])
        states = self._norm(
            "roberta.embeddings",
            self.frozen["roberta.embeddings.word_embeddings.weight"][torch.tensor(sum(texts, []))]
            + self.frozen["roberta.embeddings.position_embeddings.weight"][positions]
            + self.frozen["roberta.embeddings.token_type_embeddings.weight"][0],
        )
        for number in range(LAYERS):
            layer = f"roberta.encoder.layer.{number}."
            parts = [self._linear(layer + matrix, states).split(lengths) for matrix in MATRICES[:3]]
            attended = torch.cat([self._attend(*of_text) for of_text in zip(*parts)])
            states = self._norm(layer + "attention.output", states + self._linear(layer + MATRICES[3], attended))
            wide = F.gelu(self._linear(layer + MATRICES[4], states))
            states = self._norm(layer + "output", states + self._linear(layer + MATRICES[5], wide))
        return states.split(lengths)

    @staticmethod
    def _attend(*query_key_value: Tensor) -> Tensor:
        query, key, value = (part.unflatten(1, (ATTENTION_HEADS, -1)).transpose(0, 1)[None] for part in query_key_value)
        return F.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1)

    def _linear(self, name: str, states: Tensor) -> Tensor:
        result = F.linear(states, self.frozen[name + ".weight"], self.frozen[name + ".bias"])
        if name not in self.adapters:
            return result
        down, up = self.adapters[name]
        return torch.addmm(result, F.linear(states, down), up.T)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        return F.layer_norm(states, (WIDTH,), self.frozen[name + ".LayerNorm.weight"], self.frozen[name + ".LayerNorm.bias"])
