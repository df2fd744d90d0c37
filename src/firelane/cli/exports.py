"""The files for a forum that `-o` writes for a table, a comparison or a balance."""

from collections.abc import Callable

from firelane.render.document import Document

PICTURES = (".svg", ".png")
FOR_A_FORUM = (*PICTURES, ".md", ".bbcode")

# Twice the drawn size stays sharp on a phone.
_SHARPNESS = 2


def forum_file(suffix: str, document: Callable[[], Document], svg: Callable[[], str]) -> bytes:
    from firelane.render.forum import POSTS
    from firelane.render.svg import size_of

    if suffix in POSTS:
        return POSTS[suffix](document()).encode()
    picture = svg()
    if suffix == ".svg":
        return picture.encode()
    from firelane.printing.png import png_of

    return png_of(picture, round(size_of(picture)[0] * _SHARPNESS), other_fonts=True)
