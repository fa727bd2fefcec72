from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, BinaryIO, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.records import Fault, record_sources
from defext_allennlp.documents.source import Source


def read_parquet(name: str, file: BinaryIO, encoding: Optional[str]) -> Iterator[Source]:
    """A source for each row whose `text` is not null."""
    if not find_spec("pyarrow"):
        raise InputError("Parquet needs an extra: pip install 'defext_allennlp[parquet]'")
    from pyarrow import types
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file)
    columns = [column for column in ("id", "text") if column in table.schema_arrow.names]
    if "text" not in columns or types.is_binary(table.schema_arrow.field("text").type):
        raise InputError("it has no column of strings named 'text'.")
    batches = table.iter_batches(256, columns=columns)
    rows = enumerate((_row(batch, index) for batch in batches for index in range(len(batch))), 1)
    return record_sources(name, "row", ((number, row) for number, row in rows if row))


def _row(batch: Any, index: int) -> dict[str, Any] | Fault | None:
    try:
        [row] = batch.slice(index, 1).to_pylist()
    except UnicodeDecodeError:
        return Fault("is not valid UTF-8")
    if not isinstance(row["text"], str | None):
        raise InputError("it has no column of strings named 'text'.")
    return None if row["text"] is None else row
