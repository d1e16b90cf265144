"""The Starlette app: its routes, and what it refuses. It keeps nothing between requests."""

import asyncio
import mimetypes
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fastsolve import FastsolveError
from fastsolve.web import dealing, playing
from fastsolve.web.boards import Reply
from fastsolve.web.budget import MAX_SECONDS, Budget
from fastsolve.web.fields import Fields

Action = Callable[[Fields, Budget], Reply]

ACTIONS: dict[str, Action] = {
    "new": dealing.new_game,
    "daily": dealing.daily_game,
    "number": dealing.numbered_game,
    "paste": dealing.pasted_game,
    "show": playing.show,
    "play": playing.play,
    "send": playing.send,
    "undo": playing.undo,
    "rewind": playing.rewind,
    "hint": playing.hint,
    "fair-hint": playing.fair_hint,
    "solution": playing.solution,
    "why": playing.why,
}
STATIC = Path(__file__).with_name("static")
MAX_BODY = 128 * 2**10
MAX_AT_ONCE = 4
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # Or an upgrade could leave old modules among the new.
}


def create_app(host: str = "127.0.0.1", max_seconds: float = MAX_SECONDS) -> Starlette:
    """The table, for browsers that reach it as `host` or by the loopback's names."""
    mimetypes.add_type("text/javascript", ".js")  # Some Windows registries say text/plain.
    workers = asyncio.Semaphore(MAX_AT_ONCE)

    def route(name: str, action: Action) -> Route:
        async def answer(request: Request) -> JSONResponse:
            try:
                fields = Fields(await _read_body(request))
                async with workers:
                    reply = await run_in_threadpool(action, fields, Budget(max_seconds))
            except FastsolveError as error:
                return JSONResponse({"error": str(error)}, 400)
            except HTTPException as error:
                return JSONResponse({"error": error.detail}, error.status_code)
            return JSONResponse(reply)

        return Route(f"/api/{name}", answer, methods=["POST"])

    return Starlette(
        routes=[
            *(route(name, action) for name, action in ACTIONS.items()),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[
            Middleware(_with_headers),
            Middleware(TrustedHostMiddleware, [host.lower(), "127.0.0.1", "localhost"]),
        ],
    )


async def _read_body(request: Request) -> bytes:
    # Another site's page cannot send this type without a permission that is never given.
    if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
        raise FastsolveError("the request's Content-Type must be application/json")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise FastsolveError(f"the request is larger than {MAX_BODY // 2**10} KiB")
    except ClientDisconnect:
        raise FastsolveError("the request was cut short") from None
    return bytes(body)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
