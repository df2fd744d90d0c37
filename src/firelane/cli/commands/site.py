"""`firelane site`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from firelane.cli.options import Force
from firelane.text.errors import printable

SUMMARY = "Build the page as a folder for any static host. It then works with no network."
ORDER = 91


def run(
    folder: Annotated[Path, Parameter(name="DIR", help="A new folder, or an earlier site.")], /, *, force: Force = False
) -> None:
    from firelane.web.site import build_site

    size = build_site(folder, lambda step: print(step, flush=True), force=force)
    print(f"Built {printable(str(folder))}: {size / 10**6:.1f} MB gzipped for the first load.")
    print("Publish it over HTTPS. A phone that has opened it once can install it, and needs no network after that.")
