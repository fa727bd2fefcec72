"""
Extraction with Ray Data. Every node needs this package, and the same paths to the files.

Ray is imported late, because AllenNLP's --include-package loads this module without the extra.
"""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import staged
from defext_allennlp.documents.files import read_sources
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.pipeline import Pipeline
from defext_allennlp.glossary.writers.text import json_line

_SOURCES_PER_BLOCK = 64


def extract_on_ray(
    pipeline: Pipeline,
    files: Sequence[Path],
    output: Path,
    *,
    as_parquet: bool,
    actors: int,
    encoding: Optional[str],
) -> list[str]:
    """Writes the folder whole or not at all, and says why each unreadable file was."""
    import ray

    failures: Any = ray.remote(num_cpus=0)(_Failures).remote()
    folder, model = Path.cwd(), pipeline.model and pipeline.model.absolute()

    def read(row: dict[str, Any]) -> Iterator[dict[str, bytes]]:
        sources = _readable(pickle.loads(row["file"]), folder, encoding, failures)
        for _, parts in groupby(sources, key=lambda source: source.name):
            yield {"parts": pickle.dumps(list(parts))}

    entries = (
        ray.data.from_items([{"file": pickle.dumps(file)} for file in files])
        .flat_map(read)
        .repartition(target_num_rows_per_block=_SOURCES_PER_BLOCK)
        .map_batches(
            _Actor,
            fn_constructor_args=(replace(pipeline, model=model, threads=1), failures),
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(size=actors),
            # Without a share of its own, an actor cannot starve the reading and writing.
            num_cpus=0,
        )
    )
    try:
        with staged(output) as draft:
            draft.mkdir()
            if as_parquet:
                entries.write_parquet(str(draft))
            else:
                entries.write_datasink(_json_lines(draft))
            draft.mkdir(exist_ok=True)  # Ray removes a folder that it wrote nothing to.
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror or error}.") from None
    return ray.get(failures.all.remote())


def _readable(file: Path, folder: Path, encoding: Optional[str], failures: Any) -> Iterator[Source]:
    try:
        yield from read_sources(folder / file, encoding=encoding, shown_as=file)
    except InputError as error:
        _report(failures, error)


def _report(failures: Any, error: InputError) -> None:
    import ray

    ray.get(failures.add.remote(str(error)))


class _Failures:
    def __init__(self) -> None:
        # A set, since Ray may run a task twice.
        self._messages: set[str] = set()

    def add(self, message: str) -> None:
        self._messages.add(message)

    def all(self) -> list[str]:
        return sorted(self._messages)


class _Actor:
    def __init__(self, pipeline: Pipeline, failures: Any) -> None:
        self._pipeline = pipeline.loaded()
        self._report = partial(_report, failures)

    def __call__(self, batch: Any) -> Any:
        from pyarrow import Table

        sources = map(pickle.loads, batch["parts"].to_pylist())
        entries = (e for parts in sources for e in self._pipeline.glossary(parts, self._report))
        return Table.from_pylist([entry.to_json() for entry in entries], _schema())


def _schema() -> Any:
    import pyarrow as pa

    use = pa.struct([("source", pa.string()), ("span", pa.list_(pa.int64()))])
    sense = [
        ("term", pa.string()),
        ("definition", pa.string()),
        ("aliases", pa.list_(pa.string())),
        ("kind", pa.string()),
        ("score", pa.float64()),
        ("importance", pa.float64()),
        ("source", pa.string()),
        ("term_span", pa.list_(pa.int64())),
        ("definition_span", pa.list_(pa.int64())),
        ("context", pa.string()),
        ("found_by", pa.string()),
        ("page", pa.int64()),
        ("heading", pa.string()),
        ("clause", pa.string()),
        ("uses", pa.struct([("count", pa.int64()), ("first", pa.list_(use))])),
    ]
    return pa.schema([*sense, ("others", pa.list_(pa.struct(sense)))])


def _json_lines(folder: Path) -> Any:
    from ray.data.datasource import BlockBasedFileDatasink

    class JsonLines(BlockBasedFileDatasink):
        """Ray's own writer goes through pandas, which turns a column with nulls into floats."""

        def write_block_to_file(self, block: Any, file: Any) -> None:
            for entry in block.to_arrow().to_pylist():
                entry["others"] = [other | {"others": []} for other in entry["others"]]
                file.write(f"{json_line(entry)}\n".encode())

    return JsonLines(str(folder), file_format="jsonl")
