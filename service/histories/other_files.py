"""Say what a file seems to be when it holds no hand, and what to choose instead."""

import re

from service.histories.rooms import ROOMS

_TITLES = [room.title for room in ROOMS.values()]
ROOM_TITLES = f"{', '.join(_TITLES[:-1])} and {_TITLES[-1]}"

_START_LENGTH = 2000
_OTHER_ROOMS = {
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "iPoker": r"<session sessioncode=|GAME #\d+[: ]",
    "Unibet": r"Unibet Hand #|Game #\d+: Table ",
    "BetOnline": r"BetOnline Poker Game #",
    "Absolute Poker": r"Stage #\w+: ",
    "Ongame": r"\*\*\*\*\* History for hand ",
    "Merge": r"<description type=|<game id=",
    "WPN before 2019": r"Game started at: ",
    "Betfair before it joined PokerStars": r"Betfair Poker Hand History",
    "SwC": r"SwCPoker Hand #",
    "Poker Mavens": r"Hand #\d+-\d+ - ",
}
_ANOTHER_ROOM = {name: re.compile(pattern) for name, pattern in _OTHER_ROOMS.items()}
SPREADSHEET = (
    "This is a spreadsheet or a document. Choose the hand history file, or save a PokerNow log "
    "as CSV."
)
_BINARY_FILES = {
    r"\A(?:Rar!|7z|\x1f)": "This is an archive, but not a zip. Unpack it, and choose its files.",
    r"(?s)\A(?:\W?PNG|GIF8|ÿØÿ|%PDF|RIFF|....ftyp|II\*\x00|MM\x00\*)": "This is a picture, a video "
    "or a PDF. Choose the hand history file.",
    r"\AÐÏ\x11à": SPREADSHEET,
    r"(?s)\APK\x03\x04.{26}(?:\[Content_Types\]|_rels/|docProps/|xl/|mimetype)": SPREADSHEET,
}
_OTHER_FILES = _BINARY_FILES | {
    r"(?m)^(?:variant|blinds_or_straddles|starting_stacks) ?= ?[\"'\[]": "This is a PHH file "
    "(Poker Hand History), which is not read. Convert it to Open Hand History, or to PokerStars' "
    "format.",
    r"player_nickname|session_start_at": "This looks like PokerNow's ledger. Choose the game's "
    "log instead: Log, and then Download Full Log.",
    r'"playerId"|"gameId"': "This looks like PokerNow's JSON export. Choose the CSV log instead: "
    "Log, and then Download Full Log.",
    r"(?i)\A\W*entry\W+at\W+order": "This PokerNow log has no hand in it. Download it again once "
    "a hand has been played.",
    r"(?i)Tournament summary|Total Prize Pool|You finished|Buy-?In ?:": "This looks like a "
    "tournament summary. Choose the hand history file.",
    r"\APK\x03\x04": "This is an archive inside an archive. Unpack the outer one.",
    r"\x00": "This is not a text file in UTF-8, Windows-1252, or UTF-16 with a byte order mark. "
    "Choose the hand history file.",
}


def is_another_rooms(text: str) -> str | None:
    """Return the room whose file starts like this, if it is one that is not read."""
    start = text[:_START_LENGTH]
    return next((name for name, mark in _ANOTHER_ROOM.items() if mark.search(start)), None)


def describe_binary_file(start: bytes) -> str | None:
    """Say what a file is, if its first bytes show that it can hold no hands."""
    text = start[:_START_LENGTH].decode("windows-1252", "replace")
    return next((advice for mark, advice in _BINARY_FILES.items() if re.match(mark, text)), None)


def describe_other_file(text: str) -> str:
    if not text.strip("\ufeff \n\t"):
        return "This file is empty. Choose the hand history file."
    if room := is_another_rooms(text):
        return (
            f"This looks like a history from {room}, which is not read. Export it from a tracker "
            "as Open Hand History, or in PokerStars' format."
        )
    for mark, advice in _OTHER_FILES.items():
        if re.search(mark, text[:_START_LENGTH]):
            return advice
    return (
        f"No hand was found. Choose a hand history file. The rooms that are read are {ROOM_TITLES}."
    )
