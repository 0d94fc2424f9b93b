"""The trainer's input: a job, then its data, one JSON value to a line."""

import json
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def read_job() -> tuple[Json, Iterator[Json]]:
    values = (json.loads(line) for line in sys.stdin)
    return next(values), values
