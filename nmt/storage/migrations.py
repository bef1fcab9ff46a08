"""What older formats stored, as today's code wants it. No file is rewritten.

Each file is judged by itself, never by its folder: an old run that has been resumed holds files of
both formats.
"""

from typing import Any

# Format 1's names for some of the pointer's layers. No later name contains one of them. The
# optimizer's variables have the same names, with _ for /.
_RENAMED = {
    "clues/likeness": "evidence/query",
    "clues/trust": "evidence/gate",
    "unit_cell": "token_cell",
    "leanings": "gloss_biases",
    "place_embedding": "position_embedding",
}


def weight_name(name: str) -> str:
    for old, new in _RENAMED.items():
        name = name.replace(old, new).replace(old.replace("/", "_"), new.replace("/", "_"))
    return name


def content(stored: dict[str, Any]) -> dict[str, Any]:
    """Migrate what `model.json`, `run.json` or `status.json` holds to the newest format."""
    if stored["format"] < 2 and "config" in stored:
        stored["config"]["architecture"] = "pointer"
    if stored["format"] < 2 and "recipe" in stored:
        stored["recipe"]["unstopped"] = 0.06  # it was fixed
    if stored["format"] < 3 and "recipe" in stored:
        stored["recipe"].pop("zigzag", None)  # every run now has that order
    if (
        stored["format"] < 3
        and "config" in stored
        and stored["config"]["architecture"] != "pointer"
    ):
        stored["config"].pop("dictionary", None)  # all architectures had the same keys
    if stored["format"] < 3 and "earlier_legs" in (
        data := stored.get("record", stored).get("data", {})
    ):
        data["earlier_stages"] = data.pop("earlier_legs")
    return stored
