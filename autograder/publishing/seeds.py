"""A course's `turma`: the seed that each student's cases are drawn from."""

import secrets

import tomlkit

from aurora.catalog import Catalog


def new_seed() -> str:
    return secrets.token_hex(8)


def seed_files(catalog: Catalog) -> list[str]:
    return catalog.once(_seed_files)


def reseeded(catalog: Catalog, turma: str) -> dict[str, str]:
    """Return the text of each file that holds the seed, with another in its place."""
    files = {name: tomlkit.parse(catalog.text(name)) for name in seed_files(catalog)}
    for document in files.values():
        document["turma"] = turma
    return {name: document.as_string() for name, document in files.items()}


def _seed_files(catalog: Catalog) -> list[str]:
    names = catalog.names("exercises/*/exercise.toml")
    return [n for n in names if "turma" in catalog.text(n) and "turma" in catalog.toml(n)]
