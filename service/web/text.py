"""Keep users' text as text, wherever it is shown."""


def printable(text: str) -> str:
    """Spell out control characters and their like, which could drive a terminal or break XML."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
