"""Lays out the output of TrainingExamples.java as the passages that the model reads. Passage.java does the same."""
import json
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

LABELS = ("grounded", "reasonable", "stereotype", "fabricated", "none")
OVER_INFERENCES = ("stereotype", "fabricated")
OPENING = [0, 133, 3018, 161, 35]  # The start mark, and "The user says:".
SEPARATOR = 2
MEMORIES_ALONE = 3
PASSAGE_TOKENS = 160


@dataclass(frozen=True)
class Clause:
    tokens: list[int]
    label: int
    evidence: list[int]
    continues: bool


Sentence = list[Clause]


@dataclass(frozen=True)
class Reply:
    writer: str
    persona: str
    sentences: list[Sentence]

    def invents(self) -> bool:
        return any(LABELS[clause.label] in OVER_INFERENCES for sentence in self.sentences for clause in sentence)


class Passage:
    """A user's facts, and then some sentences of one reply, or some memories."""

    def __init__(self, facts: list[list[int]], sentences: list[Sentence], of_memories: bool) -> None:
        self.sentences = sentences
        self.clauses = [clause for sentence in sentences for clause in sentence]
        self.of_memories = of_memories
        self.tokens = list(OPENING)
        self.fact_spans = [self._add(fact) for fact in facts]
        self._add([SEPARATOR, SEPARATOR])
        self.clause_spans = [self._add(clause.tokens) for clause in self.clauses]
        self._add([SEPARATOR])

    def _add(self, tokens: list[int]) -> tuple[int, int]:
        self.tokens += tokens
        return len(self.tokens) - len(tokens), len(self.tokens)


class Examples:
    """Replies, and each persona's memories, by the writers that are wanted."""

    def __init__(self, file: Path, tokenizer: Tokenizer, writers: set[str]) -> None:
        def tokens(text: str) -> list[int]:
            return tokenizer.encode(text, add_special_tokens=False).ids

        def clause(row: dict[str, Any]) -> Clause:
            evidence = [number - 1 for number in row["evidence"]]
            return Clause(tokens(row["text"]), LABELS.index(row["label"]), evidence, row.get("continues", False))

        self.facts: dict[str, list[list[int]]] = {}
        self.replies: list[Reply] = []
        self.memories: dict[str, list[Sentence]] = defaultdict(list)
        for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            writer = row["id"].split("/")[0]
            if writer in writers:
                persona = "".join(row["facts"])
                self.facts[persona] = [tokens(fact) for fact in row["facts"]]
                if "memory" in row:
                    self.memories[persona].append([clause(row["memory"])])
                else:
                    sentences = [list(map(clause, sentence)) for sentence in row["sentences"]]
                    self.replies.append(Reply(writer, persona, sentences))

    def of_replies(self, wanted: Callable[[Reply], bool]) -> list[Passage]:
        return [part for reply in filter(wanted, self.replies) for part in self._parts(reply)]

    def of_memories(self) -> list[Passage]:
        return [Passage(self.facts[persona], [one], True) for persona, held in self.memories.items() for one in held]

    def for_training(self, chance: random.Random, readings: dict[str, float]) -> list[Passage]:
        """Each writer's replies, as often as given on average, and every memory once."""
        passages = [
            part
            for reply in self.replies
            for part in self._parts(reply) * int(readings[reply.writer] + chance.random())
        ]
        # Most of a persona's memories share a passage, which saves reading the same facts for each.
        for persona, held in self.memories.items():
            mixed = chance.sample(held, len(held))
            parts = [[one] for one in mixed[:MEMORIES_ALONE]] + [mixed[MEMORIES_ALONE:]]
            passages += [Passage(self.facts[persona], part, True) for part in parts if part]
        return chance.sample(passages, len(passages))

    def _parts(self, reply: Reply) -> list[Passage]:
        return [Passage(self.facts[reply.persona], part, False) for part in _split(reply.sentences)]


def _split(sentences: list[Sentence]) -> list[list[Sentence]]:
    parts: list[list[Sentence]] = []
    room = 0
    for sentence in sentences:
        length = sum(len(clause.tokens) for clause in sentence)
        if length > room:
            parts.append([])
            room = PASSAGE_TOKENS
        parts[-1].append(sentence)
        room -= length
    return parts
