"""How much one upload may hold. Each is far above real use. See docs/reference/limits.md."""

MAX_SOURCE_BYTES = 512 << 10
MAX_WRAPPER_BYTES = 8 << 20  # A notebook or document, which may hold pictures too.
MAX_RICH_TEXT_BYTES = 2 << 20  # Without its pictures. It takes up to a second to read.
MAX_ARCHIVE_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 256 << 20
MAX_ARCHIVE_DEPTH = 4
MAX_FOLDER_DEPTH = 24
MAX_ENTRIES = 20_000
MAX_CANDIDATES = 200  # Files that are read to see whether they are a required one.

MAX_DOWNLOAD_ENTRIES = 500_000  # In a whole class's zip.
MAX_SHEET_BYTES = 32 << 20


class TooLargeError(Exception):
    """Says which limit was passed."""


def size_in_words(size: int) -> str:
    return f"{size >> 20} MB" if size >= 1 << 20 else f"{size >> 10} KB"
