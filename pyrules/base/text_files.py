"""Plain text, in whichever encoding a spreadsheet has saved it."""

from charset_normalizer import from_bytes

from pyrules.base.errors import InvalidInput

# The likeliest first: a table has too few words for the library to rank them. The site ships these.
ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "cp1251")


def read_text(content: bytes) -> str:
    # A table is mostly numbers and signs, which the usual threshold takes for a wrong guess.
    fitting = from_bytes(
        content, cp_isolation=[*ENCODINGS], threshold=1, preemptive_behaviour=False
    )
    found = min(fitting, key=lambda one: ENCODINGS.index(one.encoding), default=None)
    if found is None or "\0" in str(found):
        raise InvalidInput(
            "The file's text can't be read. Save it as “CSV UTF-8”, or paste its cells."
        )
    return str(found)
