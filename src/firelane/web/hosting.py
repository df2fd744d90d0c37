"""Listening on a port, and finding the address to tell people."""

import errno
import gc
import logging
import socket
import sys
from contextlib import suppress

import uvicorn

from firelane.text.errors import InputError
from firelane.web.club.club import Club
from firelane.web.server import make_app

# A browser keeps its battle by address, so the port is the same each time, and never quietly another.
USUAL_PORT = 8642


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        made = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. If Firelane is running already, it is at http://localhost:{port}/. "
                "If not, pick another with --port."
            ) from None
        raise InputError(f"Cannot listen on port {port}: {error.strerror}. Pick another with --port.") from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def lan_addresses() -> list[str]:
    """This machine's addresses on its networks, read from its interfaces: a hall's router may lead nowhere."""
    import ifaddr

    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    # Home and phone networks first, then offices, then what is more often a container's or a VPN's.
    return sorted(
        (address for address in found if not address.startswith(("127.", "169.254."))),
        key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")),
    )


def run(listening: socket.socket, *, lan: bool, club: Club | None = None) -> None:
    """Serve until interrupted."""
    # A heavy request holds the interpreter for this long at a time, and a light one waits for it several times.
    sys.setswitchinterval(0.0005)
    name = socket.gethostname()
    app = make_app([name, f"{name}.local"] if lan else [], lan=lan, club=club)
    # Every seat of a shared battle waits while garbage is collected, so each collection is kept short.
    gc.freeze()
    gc.set_threshold(5_000)
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    # Ctrl-C cuts off any request that is still going, such as a balance, and that is no fault.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    with suppress(KeyboardInterrupt):
        server.run([listening])
