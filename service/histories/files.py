"""From a file's bytes to text."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from bs4.dammit import EncodingDetector, UnicodeDammit

from service.histories.reading import hand_starts

_BLOCK = 1 << 18
_LONGEST_HAND = 1 << 22


class Part(NamedTuple):
    """Whole hands of a file."""

    text: str
    first_line: int


def plain_lines(text: str) -> str:
    """Also undoes what a mail program does to spaces and dashes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace(" \u2013 ", " - ").replace(" \u2014 ", " - ")


def decode(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_in_parts(file: io.BufferedReader) -> Iterator[Part]:
    """Each part ends where a hand starts, so a file of any size is never in memory whole."""
    text, line = "", 1
    for block in _blocks(file):
        # Only the end is searched: any hand's start there will do.
        last = next(hand_starts(text, max(0, len(text) - _BLOCK // 32)), None)
        cut = last.start() if last else len(text) * (len(text) > _LONGEST_HAND)
        if cut:
            yield Part(text[:cut], line)
        text, line = text[cut:] + plain_lines(block), line + text.count("\n", 0, cut)
    yield Part(text, line)


def _blocks(file: io.BufferedReader) -> Iterator[str]:
    """A byte order mark stands only at the start, so it must hold for every block."""
    _, marked = EncodingDetector.strip_byte_order_mark(file.peek(4)[:4])
    if marked:
        with io.TextIOWrapper(file, marked, errors="replace") as reader:
            while text := reader.read(_BLOCK):
                yield text
    else:
        while content := file.read(_BLOCK) + file.readline(_BLOCK):
            yield decode(content)
