"""Serves the studio to its own author's browser, and to nothing else.

It listens on loopback. Every address starts with a secret token, and a request is refused if it names another
host or comes from another site's page. A game's files are sent as plain bytes, so none can become a page.
"""

import asyncio
import inspect
import json
import os
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import watchfiles
from aiohttp import WSMsgType, web
from pydantic import ConfigDict, TypeAdapter, ValidationError, validate_call

from fsm import RunError, fold
from waypoints.core.geometry import Point
from waypoints.saves import SaveError
from waypoints.tools.dev.reloading import is_part_of_the_game
from waypoints.tools.pack.web.media import as_json
from waypoints.tools.pack.web.serving import LOOPBACK
from waypoints.tools.studio.api import EDITS, Api
from waypoints.tools.studio.edits.adding import NeedsMore, add_model
from waypoints.tools.studio.studio import Studio
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.views.places import describe_problems
from waypoints.tools.studio.workspace import WouldBreak
from waypoints.tools.studio.yaml_text.data import CannotEdit

_LARGEST_REQUEST = 256 * 2**20
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    # The graph and the text editor style their own elements.
    "Content-Security-Policy": "default-src 'self' blob: data:; script-src 'self' blob: 'wasm-unsafe-eval';"
    " style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_EDITING_METHODS = ("save", "save_text", "undo", "redo", "record")
_checked = partial(validate_call, config=ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False))

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Server:
    def __init__(self, studio: Studio, pages: Path) -> None:
        self._studio, self._pages = studio, pages
        self._token = secrets.token_urlsafe(24)
        self._socket = socket.create_server((LOOPBACK, 0))
        port = self._socket.getsockname()[1]
        self._hosts = f"{LOOPBACK}:{port}", f"localhost:{port}"
        self.address = f"http://{self._hosts[0]}/{self._token}/"
        self._player: web.WebSocketResponse | None = None
        methods = inspect.getmembers(Api(studio), inspect.ismethod)
        self._requests: dict[str, Callable[..., Any]] = {
            name: _checked()(it) for name, it in methods if not name.startswith("_")
        }
        self._requests |= {name: partial(_checked()(edit), studio.editor) for name, edit in EDITS.items()}

    async def serve(self, on_ready: Callable[[], object]) -> None:
        """Serves until the task is cancelled."""
        app = web.Application(middlewares=[self._guard], client_max_size=_LARGEST_REQUEST)
        app.on_response_prepare.append(_add_headers)
        app.router.add_post("/{token}/api/{name}", self._answer)
        app.router.add_post("/{token}/model", self._take_a_model)
        app.router.add_get("/{token}/play", self._play)
        app.router.add_get("/{token}/files/{name:[0-9a-f]+\\.\\w+}", self._game_file)
        app.router.add_get("/{token}/{name:[\\w.-]*}", self._page)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        try:
            await web.SockSite(runner, self._socket).start()
            on_ready()
            await self._watch()
        finally:
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, token = request.headers.get("Host", ""), request.match_info.get("token", "")
        # Against DNS rebinding: another site could point its own name at this address.
        is_ours = host in self._hosts and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not (is_ours and secrets.compare_digest(token.encode(errors="replace"), self._token.encode())):
            raise web.HTTPForbidden(text="Open the whole address that 'waypoints studio' has printed.")
        return await handler(request)

    async def _watch(self) -> None:
        workspace = self._studio.workspace
        async for changes in watchfiles.awatch(
            workspace.folder, watch_filter=None, debounce=200, step=30, ignore_permission_denied=True
        ):
            files = [file for _, file in changes if is_part_of_the_game(workspace.folder, file)]
            workspace.refresh(reload=any(not fold(file).endswith((".yaml", ".yml")) for file in files))

    async def _answer(self, request: web.Request) -> web.Response:
        name, arguments = request.match_info["name"], await request.json()
        if name not in self._requests:
            raise web.HTTPNotFound
        if name in EDITS or name in _EDITING_METHODS:
            self._studio.workspace.refresh()  # What another editor has just saved comes first.
        return await self._reply(lambda: self._requests[name](**arguments))

    async def _take_a_model(self, request: web.Request) -> web.Response:
        form = await request.post()
        files = {it.filename: it.file.read() for it in form.values() if isinstance(it, web.FileField)}
        self._studio.workspace.refresh()

        def add() -> None:
            thing, at = TypeAdapter(tuple[Thing, Point]).validate_json(str(form.get("where")))
            add_model(self._studio.editor, thing, files, at)

        return await self._reply(add)

    async def _reply(self, work: Callable[[], Any]) -> web.Response:
        """A refusal is an ordinary answer, which the page shows to the author."""
        try:
            result = work()
            reply = {"result": await result if inspect.isawaitable(result) else result}
        except WouldBreak as error:
            reply = {
                "refusal": str(error),
                "problems": describe_problems(self._studio.workspace, error.problems),
            }
            reply["form"] = error.form if isinstance(error, NeedsMore) else None
        except (CannotEdit, RunError, SaveError) as error:
            reply = {"refusal": str(error)}
        except OSError as error:
            reply = {"refusal": f"{error.filename}: {error.strerror}."}
        except ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except Exception as error:
            if os.environ.get("WAYPOINTS_DEBUG"):
                raise
            reply = {
                "refusal": f"This is a bug in waypoints, not in your game: {type(error).__name__}: {error}"
            }
        return web.Response(text=as_json(reply), content_type="application/json")

    async def _play(self, request: web.Request) -> web.WebSocketResponse:
        """Only one page plays at a time, or each would make the game's time pass."""
        studio, earlier = self._studio, self._player
        self._player = line = web.WebSocketResponse(compress=False, max_msg_size=_LARGEST_REQUEST)
        await line.prepare(request)
        if earlier:
            await earlier.close()
        studio.playing.presenter.receive(["redraw"])
        shown = None
        async for message in line:
            if message.type != WSMsgType.TEXT:
                break
            reply: dict[str, object] = {"changes": studio.playing.exchange(json.loads(message.data))}
            if shown is not studio.manifest:
                reply["manifest"] = shown = studio.manifest
            with suppress(ConnectionError):
                await line.send_str(as_json(reply))
        return line

    async def _game_file(self, request: web.Request) -> web.StreamResponse:
        file = self._studio.files.folder / "files" / request.match_info["name"]
        return _send(file, "application/octet-stream", "private, max-age=86400, immutable")

    async def _page(self, request: web.Request) -> web.StreamResponse:
        file = self._pages / (request.match_info["name"] or "index.html")
        return _send(file, _TYPES.get(file.suffix, "application/octet-stream"), "no-store")


def _send(file: Path, content_type: str, caching: str) -> web.StreamResponse:
    if not file.is_file():
        raise web.HTTPNotFound
    return web.FileResponse(file, headers={"Content-Type": content_type, "Cache-Control": caching})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def run(server: Server, on_ready: Callable[[], object]) -> None:
    asyncio.run(server.serve(on_ready))
