"""Joins the lines that a mail program broke, and marked as broken."""


def unflow(text: str, *, delete_space: bool) -> str:
    """Undo format=flowed (RFC 3676), in which a line that ends in a space goes on below."""
    pieces: list[str] = []
    open_depth = None  # of the line that goes on, in quote marks
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append("\n" + (">" * depth + " " if depth else ""))
        goes_on = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if goes_on and delete_space else content)
        open_depth = depth if goes_on else None
    return "".join(pieces)[1:]
