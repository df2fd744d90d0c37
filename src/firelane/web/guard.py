"""Who may talk to the server, and the headers on all that it sends."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# index.html has the policy too, for static hosts. Only a header can forbid framing.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuse a Host that is not this machine's (DNS rebinding), and a request made by another site's page."""

    def __init__(self, app: ASGIApp, names: Collection[str], lan: bool) -> None:
        self._app, self._names, self._lan = app, {"localhost", *(name.lower() for name in names)}, lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host, app = headers.get("host", ""), self._app
        if not self._is_ours(host):
            app = PlainTextResponse("Firelane answers only at the address that it printed.", 403)
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            app = PlainTextResponse("Firelane answers only its own page.", 403)
        await app(scope, receive, send_with_headers)

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Rebinding needs a name, so on a network any bare address is safe: a machine may have several.
            return "@" not in host and (name in self._names or ip_address(name).is_loopback or self._lan)
        except ValueError:
            return False
