"""This machine's place among those in `TF_CONFIG`."""

import json
import os

from nmt.errors import NmtError


def _place() -> tuple[dict[str, list[str]], str, int]:
    try:
        config = json.loads(os.environ.get("TF_CONFIG") or "{}")
        if not config.get("cluster"):
            return {}, "chief", 0
        return dict(config["cluster"]), config["task"]["type"], int(config["task"]["index"])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NmtError(
            'TF_CONFIG must be JSON with a "cluster", and a "task" with its "type" and "index".'
        ) from error


def in_cluster() -> bool:
    return bool(_place()[0])


def is_chief() -> bool:
    """Whether this process writes the model."""
    cluster, kind, index = _place()
    return kind == "chief" or ("chief" not in cluster and (kind, index) == ("worker", 0))
