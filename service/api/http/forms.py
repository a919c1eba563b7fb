"""Read a form with files."""

from collections.abc import Iterable, Iterator
from itertools import chain

from werkzeug.datastructures import Headers
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from service.histories.files import text_of


class _Decoder(MultipartDecoder):
    def _parse_headers(self, data: bytes | bytearray) -> Headers:
        """Werkzeug fails on a file name that is not UTF-8, which older Windows programs send."""
        return super()._parse_headers(text_of(bytes(data)).encode())


def parts_of(
    chunks: Iterable[bytes], boundary: str, most_parts: int
) -> Iterator[Field | File | bytes]:
    """Yield each part's heading, and then its content in pieces. Raises `ValueError`."""
    if not boundary:
        raise ValueError("its Content-Type names no boundary")
    decoder = _Decoder(boundary.encode(), max_parts=most_parts)
    for chunk in chain(chunks, [None]):
        decoder.receive_data(chunk)
        while not isinstance(event := decoder.next_event(), NeedData | Epilogue):
            if isinstance(event, Field | File):
                yield event
            elif isinstance(event, Data):
                yield event.data
