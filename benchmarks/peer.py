"""JoeyNMT 2.3, the peer: a GRU with Bahdanau attention, of the same widths as ours."""

import argparse
import io
import json
import math
import random
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sentencepiece

from nmt.config import DEFAULT_BEAM, PointerConfig
from nmt.corpus import Pair
from nmt.text.characters import simplify

_PIECES = {"zh": 6000, "en": 4000}
_BATCH = 64  # pairs
_FIRST_RATE, _LAST_RATE = 0.002, 0.0002


class Peer:
    """`python` is that of the environment with JoeyNMT. `folder` holds its data and its model."""

    def __init__(self, python: Path, folder: Path) -> None:
        self._command = [str(python.absolute()), "-m", "joeynmt"]
        self._folder = folder

    def train(
        self, train: Sequence[Pair], dev: Sequence[Pair], epochs: int
    ) -> list[tuple[float, float]]:
        """Seconds from the start, and greedy dev BLEU, at each of its validations."""
        self._prepare(train, dev, epochs)
        command = [*self._command, "train", "peer.yaml", "--skip-test"]
        started, curve = time.monotonic(), []
        with subprocess.Popen(
            command, cwd=self._folder, stderr=subprocess.PIPE, encoding="utf-8"
        ) as process:
            for line in process.stderr or []:
                if found := re.search(r"Evaluation result \(greedy\).*bleu: *([\d.]+)", line):
                    curve.append((time.monotonic() - started, float(found[1])))
                    print(f"JoeyNMT: {curve[-1][0] / 60:.1f} minutes, BLEU {found[1]}", flush=True)
        if process.returncode:
            raise SystemExit(f"JoeyNMT failed. See {self._folder / 'model' / 'train.log'}.")
        return curve

    def translate(self, sources: Sequence[str]) -> list[str]:
        """With its best weights, in a new process."""
        done = subprocess.run(
            [*self._command, "translate", "peer.yaml"],
            cwd=self._folder,
            input="".join(f"{simplify(source)}\n" for source in sources),
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        return done.stdout.splitlines()

    def _prepare(self, train: Sequence[Pair], dev: Sequence[Pair], epochs: int) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for part, pairs in (("dev", dev), ("train", _by_length(train))):
            sides = {"zh": [simplify(p.source) for p in pairs], "en": [p.target for p in pairs]}
            for language, sentences in sides.items():
                self._write(f"{part}.{language}", sentences)
        for language, sentences in sides.items():
            model = io.BytesIO()
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(sentences),
                model_writer=model,
                model_type="bpe",
                vocab_size=_PIECES[language],
                character_coverage=1.0 if language == "en" else 0.9995,
                minloglevel=2,
            )
            (self._folder / f"{language}.model").write_bytes(model.getvalue())
            pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
            self._write(f"{language}.vocab", pieces.id_to_piece(list(range(3, len(pieces)))))
        settings = _settings(epochs, steps=math.ceil(len(train) / _BATCH))
        self._write("peer.yaml", [json.dumps(settings, indent=1)])  # JSON is YAML

    def _write(self, name: str, lines: Sequence[str]) -> None:
        (self._folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def data_and_peer(description: str | None) -> tuple[Path, Peer | None]:
    """From the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder with the files of docs/figures.md")
    parser.add_argument(
        "--peer", type=Path, nargs=2, metavar=("PYTHON", "FOLDER"), help="as given to race.py"
    )
    options = parser.parse_args()
    return options.data, options.peer and Peer(*options.peer)


def _by_length(pairs: Sequence[Pair]) -> list[Pair]:
    """Batches of like lengths, as ours are. Its own shuffling leaves half of each batch padding."""
    rng = random.Random(1)
    pairs = sorted(rng.sample(pairs, len(pairs)), key=lambda pair: len(pair.target) // 4)
    *full, last = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
    return [pair for batch in (*rng.sample(full, len(full)), last) for pair in batch]


def _settings(epochs: int, steps: int) -> dict[str, Any]:
    """`steps` are those of one epoch."""
    ours = PointerConfig()
    decay = (_LAST_RATE / _FIRST_RATE) ** (1 / epochs)
    sides = {
        side: {
            "lang": language,
            "level": "bpe",
            "max_length": 1000,  # a dropped pair would shift the batches
            "voc_file": f"{language}.vocab",
            "tokenizer_type": "sentencepiece",
            "tokenizer_cfg": {"model_file": f"{language}.model"},
        }
        for side, language in (("src", "zh"), ("trg", "en"))
    }
    recurrent = {
        "type": "recurrent",
        "rnn_type": "gru",
        "num_layers": 1,
        "dropout": ours.dropout,
        # Scaled, as ours are, so that each step moves them further.
        "embeddings": {"embedding_dim": ours.embedding, "dropout": ours.dropout, "scale": True},
    }
    return {
        "name": "peer",
        "joeynmt_version": "2.3.0",
        "model_dir": "model",
        "use_cuda": False,
        "random_seed": 1,
        "data": {"dataset_type": "plain", "train": "train", "dev": "dev", **sides},
        "model": {
            "initializer": "xavier_uniform",
            "embed_initializer": "normal",
            "embed_init_weight": 0.03,
            "encoder": recurrent | {"hidden_size": ours.encoder_units, "bidirectional": True},
            "decoder": recurrent
            | {
                "hidden_size": ours.decoder_units,
                "hidden_dropout": ours.dropout,
                "attention": "bahdanau",
                "input_feeding": True,
                "init_hidden": "bridge",
            },
        },
        "training": {
            "epochs": epochs,
            "batch_size": _BATCH,
            "shuffle": False,
            "optimizer": "adam",
            "adam_betas": [0.9, 0.98],
            "learning_rate": _FIRST_RATE / decay,  # it decays before the first epoch too
            "learning_rate_min": 0,
            "scheduling": "exponential",
            "decrease_factor": decay,
            "clip_grad_norm": 1.0,
            "label_smoothing": 0.1,
            "normalization": "tokens",
            "logging_freq": steps,
            "validation_freq": steps,
            "print_valid_sents": [],  # or it spends its time on plots
            "early_stopping_metric": "bleu",
            "keep_best_ckpts": 1,
            "overwrite": True,
        },
        "testing": {
            "beam_size": DEFAULT_BEAM,
            "beam_alpha": 1.0,
            "batch_size": 64,
            "max_output_length": 60,
            "eval_metrics": ["bleu"],
        },
    }
