"""Answering a long request as server-sent events: its progress, and then its response. Hanging up stops the work."""

from contextlib import suppress
from functools import partial
from threading import Event

from anyio import CancelScope, CapacityLimiter, create_task_group, from_thread, to_thread
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from firelane.service.long_work import with_progress
from firelane.text.progress import NoLongerWanted, until
from firelane.web.answering import reply, respond
from firelane.web.bodies import with_its_body

# Further requests wait their turn, since each can keep every core busy.
_MOST_AT_ONCE = 4


def long_work_route() -> Route:
    threads = CapacityLimiter(_MOST_AT_ONCE)

    async def answer(body: bytes) -> Response:
        return _LongReply(body, threads)

    return Route("/api/long", partial(with_its_body, answer=answer), methods=["POST"])


class _LongReply(Response):
    def __init__(self, request: bytes, threads: CapacityLimiter) -> None:
        super().__init__()
        self._request, self._threads = request, threads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_event(name: str, text: str, *, is_last: bool = False) -> None:
            event = f"event: {name}\ndata: {text}\n\n".encode()
            await send({"type": "http.response.body", "body": event, "more_body": not is_last})

        def tell(progress: str) -> None:
            from_thread.run(send_event, "progress", progress)

        def work() -> str:
            with suppress(NoLongerWanted), until(over.is_set):
                return reply(self._request, with_progress(respond, tell))[1]
            return ""

        async def cancel_on_hanging_up(answering: CancelScope) -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            answering.cancel()

        over = Event()
        # Starlette does not compress this type, so no event waits in a buffer.
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]})
        async with create_task_group() as tasks:
            tasks.start_soon(cancel_on_hanging_up, tasks.cancel_scope)
            try:
                text = await to_thread.run_sync(work, limiter=self._threads, abandon_on_cancel=True)
            finally:
                over.set()
            await send_event("response", text, is_last=True)
            tasks.cancel_scope.cancel()
