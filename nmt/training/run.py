"""A run's folder. It holds all that is needed to go on, and becomes the model's folder."""

import gzip
import json
import shutil
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from nmt.config import ModelConfig, Recipe
from nmt.corpus import Pair, Split
from nmt.corpus.sources import HSK_NAME
from nmt.errors import NmtError
from nmt.locale import Message, from_json, to_json
from nmt.paths import patiently, replacing
from nmt.storage import checkpoint
from nmt.storage.checkpoint import DESCRIPTION, WEIGHTS
from nmt.storage.checks import checked_config
from nmt.storage.store import PLAN
from nmt.text.vocabulary import FILES, Vocabulary


@dataclass(frozen=True)
class Plan:
    """What was asked for. It never changes."""

    config: ModelConfig
    recipe: Recipe
    parent: str | None
    data: dict[str, Any]

    @property
    def summary(self) -> str:
        return Message(
            "{model}, from {parent}, on {corpus}",
            model=self.config.summary,
            parent=self.parent or Message("scratch"),
            corpus=HSK_NAME if self.data["name"] == HSK_NAME else self.data["name"],
        )


@dataclass
class Status:
    """How far the run has come."""

    phase: str = "preparing"  # then training, scoring and finished; or stopped, or failed
    progress: float = 0.0
    epoch: int = 0
    part: int = 0  # of the epoch, for a large corpus
    final: bool = False  # whether that part has the recipe's final weights
    batch: int = 0  # steps done in that part
    steps: int = 0
    seconds: float = 0.0
    seconds_left: float | None = None
    device: str = ""
    error: str = ""
    losses: list[float] = field(default_factory=list)  # since the last check
    terms: dict[str, str] = field(default_factory=dict)  # found in the pairs, for the dictionary
    sample_text: str = ""  # a dev sentence
    sample: dict[str, Any] | None = None  # its `Sentence` at the last check
    # One for each check: progress, steps, seconds, loss, bleu and snapshot.
    checks: list[dict[str, Any]] = field(default_factory=list)
    # For the held-out pairs and the general sentences: the scores before and after.
    scores: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def going(self) -> bool:
        return self.phase in ("preparing", "training", "scoring")

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"device": to_json(self.device), "error": to_json(self.error)}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Status":
        return cls(**stored | {key: from_json(stored[key]) for key in ("device", "error")})


class Run:
    def __init__(self, folder: Path) -> None:
        if not (folder / PLAN).exists():
            raise NmtError(
                "There is no run in {folder}. `nmt models` lists the runs.", folder=folder
            )
        self.folder = folder
        self.name = folder.name
        self.start = folder / "start"  # a copy of the model that the run goes on from
        self.state = folder / "state.npz"  # weights, optimizer and status at one moment
        self.examples = folder / "examples.npz"  # the pairs as words with links
        self.stop_request = folder / "stop"
        self.snapshots = folder / "snapshots"
        with checkpoint.reading(folder):
            plan = checkpoint.read_versioned(folder / PLAN)
            config, recipe = checked_config(plan["config"]), Recipe(**plan["recipe"])
            self.plan = Plan(config, recipe, plan["parent"], plan["data"])

    @classmethod
    def create(cls, folder: Path, plan: Plan, split: Split, parent: Path | None) -> "Run":
        """Write a new run's folder. It appears whole, so it can be resumed as soon as it exists."""
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as temporary:
            draft = Path(temporary) / "run"
            (draft / "snapshots").mkdir(parents=True)
            checkpoint.write_versioned(draft / PLAN, asdict(plan))
            with replacing(draft / "pairs.json.gz") as file:
                file.write(gzip.compress(json.dumps(split).encode(), compresslevel=1))
            if parent:
                (draft / "start").mkdir()
                for name in (DESCRIPTION, WEIGHTS, *FILES):
                    home = checkpoint.vocabulary_folder(parent) if name in FILES else parent
                    if (home / name).exists():
                        shutil.copyfile(home / name, draft / "start" / name)
            patiently(lambda: draft.rename(folder))
        return cls(folder)

    def pairs(self) -> Split:
        with checkpoint.reading(self.folder):
            parts = json.loads(gzip.decompress((self.folder / "pairs.json.gz").read_bytes()))
            return Split(*([Pair(*pair) for pair in part] for part in parts))

    def vocabulary(self) -> Vocabulary | None:
        """The vocabulary of the stored examples and weights, or None if there are none yet."""
        if not any(map(Path.exists, (self.examples, self.state, self.folder / DESCRIPTION))):
            return None
        with checkpoint.reading(self.folder):
            return Vocabulary.load(self.folder, self.plan.config)

    def status(self) -> Status:
        if not (self.folder / "status.json").exists():
            return Status()
        with checkpoint.reading(self.folder):
            return Status.from_stored(
                checkpoint.read_versioned(self.folder / "status.json")["status"]
            )

    def report(self, status: Status) -> None:
        checkpoint.write_versioned(self.folder / "status.json", {"status": status.stored()})

    def tidy(self) -> None:
        """Drop what only an unfinished run needs."""
        shutil.rmtree(self.start, ignore_errors=True)
        for path in (
            self.state,
            self.examples,
            self.stop_request,
            *self.folder.rglob(".*.partial"),
        ):
            path.unlink(missing_ok=True)
