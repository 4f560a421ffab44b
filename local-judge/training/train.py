"""Trains the head. train.sh gives the arguments: the examples, and the file to write."""
import random
import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from sklearn.metrics import cohen_kappa_score
from tokenizers import Tokenizer
from torch import Tensor

from examples import LABELS, Examples, Passage, Reply
from model import Judge

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
REVISION = "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"

# The test writers, writer-g and smollm2-1.7b, are in none of these sets.
SELF_LABELLED = {f"writer-{letter}" for letter in "abcdehijklm"} | {"smollm2-135m", "smollm2-360m"}
BLIND_LABELLED = {"writer-n", "writer-o", "writer-p"}
VALIDATION_OF_REPLIES = {"writer-q"}
VALIDATION_OF_MEMORIES = {"writer-f"}

# How often each pass reads a reply of either set. The last leans on blind labels, as a judge's own are blind.
PASSES = ((1.0, 1.0), (0.3, 2.0))
# The trained head leans to the over-inferred side. Validation picks how far to move it back.
SHIFTS = [-step / 4 for step in range(9)]
PASSAGES_IN_STEP = 6
MEMORY_WEIGHT = 2
LEARNING_RATE = 1e-3
NONE = LABELS.index("none")
SIDES = torch.tensor([0, 0, 1, 1, 2])  # Each label is supported, over-inferred or no claim.


def sides(scores: Tensor, passage: Passage) -> Tensor:
    """The log odds of the three sides. A memory always claims something."""
    none = scores[:, NONE] - (1e4 if passage.of_memories else 0)
    return torch.stack([scores[:, 0:2].logsumexp(1), scores[:, 2:4].logsumexp(1), none], 1)


def loss(passage: Passage, scores: Tensor, likeness: Tensor) -> Tensor:
    labels = torch.tensor([clause.label for clause in passage.clauses])
    continues = torch.tensor([float(clause.continues) for clause in passage.clauses])
    cited = torch.zeros_like(likeness)
    for row, clause in enumerate(passage.clauses):
        cited[row, clause.evidence] = 1 / max(1, len(clause.evidence))
    return (MEMORY_WEIGHT if passage.of_memories else 1) * (
        F.cross_entropy(sides(scores, passage), SIDES[labels], reduction="sum")
        + 0.5 * F.cross_entropy(scores[:, : len(LABELS)], labels, reduction="sum")
        + 0.3 * F.binary_cross_entropy_with_logits(scores[:, -1], continues, reduction="sum")
        + 0.3 * F.cross_entropy(10 * likeness, cited, reduction="sum")
    )


def train(judge: Judge, passages: list[Passage]) -> None:
    steps = range(0, len(passages), PASSAGES_IN_STEP)
    optimizer = torch.optim.AdamW(judge.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 30, 1 - step / len(steps)))
    losses = []
    for start in steps:
        batch = passages[start : start + PASSAGES_IN_STEP]
        total = torch.stack([loss(passage, *result) for passage, result in zip(batch, judge(batch))]).sum()
        mean = total / sum(len(passage.clauses) for passage in batch)
        optimizer.zero_grad()
        mean.backward()
        torch.nn.utils.clip_grad_norm_(judge.parameters(), 1)
        optimizer.step()
        schedule.step()
        losses.append(mean.item())
        if len(losses) % 50 == 0:
            print(f"step {len(losses)} of {len(steps)}: loss {sum(losses[-50:]) / 50:.3f}", flush=True)


Scored = list[tuple[Passage, Tensor]]


@torch.no_grad()
def score(judge: Judge, passages: list[Passage]) -> Scored:
    return [(passage, judge([passage])[0][0]) for passage in passages]


def judged_sides(passage: Passage, scores: Tensor, shift: float) -> Tensor:
    """Each clause's side, with the over-inferred side's log odds moved by the shift."""
    return (sides(scores, passage) + torch.tensor([0, shift, 0])).argmax(1)


def kappa(scored: Scored, shift: float) -> float:
    """On whether each sentence or memory over-infers."""
    labelled, judged = [], []
    for passage, scores in scored:
        found = judged_sides(passage, scores, shift) == 1
        for sentence, part in zip(passage.sentences, found.split([len(sentence) for sentence in passage.sentences])):
            labelled.append(any(SIDES[clause.label] == 1 for clause in sentence))
            judged.append(bool(part.any()))
    return float(cohen_kappa_score(labelled, judged))


def oi_rate(scored: Scored, shift: float) -> float:
    found = torch.cat([judged_sides(passage, scores, shift) for passage, scores in scored])
    return float((found == 1).sum() / (found < 2).sum())


def validated_shift(judge: Judge, replies: Examples, memories: Examples) -> float:
    """The shift with the best kappa on the validation replies."""
    clean = score(judge, replies.of_replies(lambda reply: not reply.invents()))
    every = clean + score(judge, replies.of_replies(Reply.invents))
    stored = score(judge, memories.of_memories())
    for shift in SHIFTS:
        print(
            f"shift {shift}: sentence kappa {kappa(every, shift):.3f}, memory kappa {kappa(stored, shift):.3f},"
            f" OI rate {oi_rate(every, shift):.3f}, in clean replies {oi_rate(clean, shift):.3f}"
        )
    return max(SHIFTS, key=lambda shift: kappa(every, shift))


def main(examples: Path, head: Path) -> None:
    torch.manual_seed(0)
    chance = random.Random(0)
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json", revision=REVISION))
    judge = Judge(Path(hf_hub_download(MODEL, "model.safetensors", revision=REVISION)))
    training = Examples(examples, tokenizer, SELF_LABELLED | BLIND_LABELLED)
    readings = [dict.fromkeys(SELF_LABELLED, own) | dict.fromkeys(BLIND_LABELLED, blind) for own, blind in PASSES]
    train(judge, [passage for of_pass in readings for passage in training.for_training(chance, of_pass)])
    shift = validated_shift(
        judge, *(Examples(examples, tokenizer, writers) for writers in (VALIDATION_OF_REPLIES, VALIDATION_OF_MEMORIES))
    )
    print(f"The head takes the shift {shift}.")
    judge.output.bias.data[: len(LABELS)] += shift * (SIDES == 1)
    judge.save(head)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
