"""One explanation, of a sentence or two, for each control and figure. A folder keeps its own in glossary.toml."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def glossary() -> dict[str, str]:
    files = sorted(Path(__file__).parent.parent.rglob("glossary.toml"))
    return {term: text for path in files for term, text in tomllib.loads(path.read_text("utf-8")).items()}


def explain(term: str) -> str:
    return glossary()[term]
