"""Reading a request's body, up to the limit on its size."""

from collections.abc import Awaitable, Callable

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from firelane.text.errors import InputError
from firelane.web.answering import check_request_size

JSON = "application/json"


async def with_its_body(request: Request, answer: Callable[[bytes], Awaitable[Response]]) -> Response:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            check_request_size(len(body))
    except InputError as error:
        return JSONResponse({"error": str(error)}, 413)
    except ClientDisconnect:
        return Response(status_code=400)
    return await answer(bytes(body))
