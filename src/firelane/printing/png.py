"""An SVG as a PNG."""

from importlib.resources import as_file, files

from firelane.printing.lettering import BOLD, REGULAR


def png_of(svg: str, width: int, *, other_fonts: bool) -> bytes:
    """It is lettered in our own font. With `other_fonts`, the computer's own draw any letters that ours lacks."""
    from resvg_py import svg_to_bytes

    with as_file(files(__package__) / "fonts" / f"{REGULAR}.ttf") as regular:
        return svg_to_bytes(
            svg_string=svg,
            width=width,
            skip_system_fonts=not other_fonts,
            font_files=[str(regular), str(regular.with_stem(BOLD))],
            sans_serif_family="Roboto Condensed",
        )
