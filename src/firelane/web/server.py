"""The app behind `firelane serve`. It opens no file that a request names, and keeps only the shared battles."""

import mimetypes
from collections.abc import Awaitable, Callable, Collection
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from firelane import games
from firelane.web.answering import Respond, reply, respond
from firelane.web.bodies import JSON, with_its_body
from firelane.web.club.club import Club
from firelane.web.club.routes import ClubRoutes
from firelane.web.guard import Guard
from firelane.web.page import STATIC, start_json
from firelane.web.streaming import long_work_route

# Windows lets any installer change these, and a browser refuses a module of the wrong type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


def make_app(names: Collection[str] = (), *, lan: bool = False, club: Club | None = None) -> Starlette:
    """`names` are this machine's, beside localhost."""
    _import_the_games()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    start = cache(lambda: start_json("server"))
    routes = [
        Route("/start.json", lambda _: Response(start(), media_type=JSON)),
        Route("/api", _in_a_thread(respond), methods=["POST"]),
        long_work_route(),
        Route("/print", _in_a_thread(_print), methods=["POST"]),
        *ClubRoutes(club or Club()).routes(),
        Mount("/", _PageFiles(directory=STATIC, html=True)),
    ]
    # A battle's view is long and repeats itself, which a hall's Wi-Fi would feel at every tap.
    middleware = [Middleware(Guard, names=names, lan=lan), Middleware(GZipMiddleware, compresslevel=1)]
    return Starlette(routes=routes, middleware=middleware)


class _PageFiles(StaticFiles):
    """The page has over a hundred small files. To read one at once is far quicker than to stream it from a thread."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        if isinstance(response, FileResponse):
            return Response(Path(response.path).read_bytes(), response.status_code, response.headers)
        return response


def _import_the_games() -> None:
    """Two requests that first import a package and one of its modules at the same moment can find either half made."""
    for found in walk_packages(games.__path__, f"{games.__name__}."):
        if found.ispkg:
            import_module(found.name)


def _print(request: dict[str, Any]) -> dict[str, Any]:
    from firelane.printing.downloads import downloads

    return downloads(request)


def _in_a_thread(work: Respond) -> Callable[[Request], Awaitable[Response]]:
    """Each route has threads of its own, so that heavy requests leave room for the others and for the files."""
    threads = CapacityLimiter(32)

    async def answer(body: bytes) -> Response:
        status, text = await to_thread.run_sync(reply, body, work, limiter=threads, abandon_on_cancel=True)
        return Response(text, status, media_type=JSON)

    return partial(with_its_body, answer=answer)
