"""One explanation, of a sentence or two, for each control and figure. The entries are in the TOML files here."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def glossary() -> dict[str, str]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {term: text for path in files for term, text in tomllib.loads(path.read_text("utf-8")).items()}


def explain(term: str) -> str:
    return glossary()[term]
