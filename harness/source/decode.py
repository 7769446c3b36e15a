"""Text from bytes, however an editor or a spreadsheet saved them."""


def decode_text(data: bytes) -> str:
    """The text, with no byte order mark and with "\\n" line ends. Never raises."""
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
