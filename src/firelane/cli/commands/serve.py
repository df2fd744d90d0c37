"""`firelane serve`."""

import sys
from pathlib import Path
from typing import Annotated

from firelane.cli.options import option
from firelane.service.options import read_option
from firelane.text.errors import InputError, printable

SUMMARY = "Open Firelane's page in a browser, for use at the table."
ORDER = 90


def run(
    *,
    port: Annotated[str | None, option("The port to listen on. 0 picks a free one. [default: 8642]", "N")] = None,
    lan: Annotated[bool, option("Let phones on this network open it too, and print a QR code.")] = False,
    no_open: Annotated[bool, option("Do not open a browser.")] = False,
    battle: Annotated[
        Path | None, option("Share this battle between phones, with a link for each seat.", "FILE")
    ] = None,
    computer: Annotated[list[str] | None, option("A side of that battle for the computer to play.", "SIDE")] = None,
) -> None:
    import threading
    import webbrowser

    from firelane.forces.players import REFEREE
    from firelane.web import hosting
    from firelane.web.club.club import Club, link

    chosen = read_option("port", port, 0, 65_535)
    if computer and not battle:
        raise InputError("--computer is for a shared battle. Give --battle FILE too.")
    with hosting.listen(hosting.USUAL_PORT if chosen is None else chosen, lan=lan) as listening:
        bound = listening.getsockname()[1]
        here = opening = f"http://localhost:{bound}/"
        addresses = [f"http://{address}:{bound}/" for address in hosting.lan_addresses()] if lan else []
        club, links = Club(addresses=addresses), {}
        if battle:
            shared = club.share(battle)
            if computer:
                shared.give_the_computer(computer)
            links = {seat: link([*addresses, here][0], token) for seat, token in shared.tokens().items()}
            opening = link(here, shared.tokens()[REFEREE])
        print(f"Firelane is at {here}")
        for seat, its_link in links.items():
            print(f"{printable(seat)}  {its_link}")
        if lan:
            _invite(addresses, links.get(REFEREE))
        elif battle:
            print("These links work only on this computer. For phones, add --lan.")
        print("Press Ctrl+C to stop.", flush=True)
        if not no_open:  # a text browser would not return until it is closed
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()
        hosting.run(listening, lan=lan, club=club)


def _invite(addresses: list[str], referees_link: str | None) -> None:
    import segno

    if not addresses:
        print("This computer is on no network. Join the club's Wi-Fi or a phone's hotspot, and start again.")
        return
    if referees_link:
        print("This QR code is for the referee alone. On that page, Share has a code for every other seat.")
    else:
        print(f"Anyone on this network can open {' or '.join(addresses)}")
    # The compact code is drawn with half blocks, which not every console's encoding has.
    segno.make_qr(referees_link or addresses[0]).terminal(
        compact="utf" in (sys.stdout.encoding or "").lower(), border=2
    )
