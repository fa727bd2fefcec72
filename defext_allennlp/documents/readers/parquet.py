from collections.abc import Iterator
from importlib.util import find_spec
from typing import BinaryIO, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.jsonl import record_source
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
    rows = (row for batch in table.iter_batches(256, columns=columns) for row in batch.to_pylist())
    for number, row in enumerate(rows, 1):
        if source := record_source(name, number, row):
            yield source
        elif row["text"] is not None:
            raise InputError("it has no column of strings named 'text'.")
