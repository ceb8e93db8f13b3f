"""The server answers only its own page, follows other editors, and plays through a socket."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from tests.games import waypoints
from waypoints.tools.studio.server import Server


@asynccontextmanager
async def serving(desk, pages):
    (pages / "index.html").write_text("The page")
    server, ready = Server(desk.studio, pages), asyncio.Event()
    task = asyncio.create_task(server.serve(ready.set))
    await ready.wait()
    async with ClientSession() as session:
        yield session, server.address
    task.cancel()
    await asyncio.wait([task])


def test_it_needs_its_token_and_refuses_other_hosts_and_origins(desk, tmp_path):
    async def run():
        async with serving(it := desk(), tmp_path) as (session, address):
            origin = address.rsplit("/", 2)[0]
            assert origin.startswith("http://127.0.0.1:")
            tries = [
                (address, {"Origin": origin}, 200),
                (f"{origin}/", {}, 403),
                (f"{origin}/wrong/", {}, 403),
                (address, {"Host": "example.test"}, 403),
                (address, {"Origin": "http://example.test"}, 403),
                (address, {"Origin": "null"}, 403),
                (f"{address}files/%2e%2e%2findex.html", {}, 403),
                (f"{address}files/00.gltf", {}, 404),
            ]
            for url, headers, status in tries:
                assert (url, headers, (await session.get(url, headers=headers)).status) == (
                    url,
                    headers,
                    status,
                )
            assert (
                await session.post(f"{address}api/undo", data="{}", headers={"Origin": "http://example.test"})
            ).status == 403
            with pytest.raises(WSServerHandshakeError):
                await session.ws_connect(f"{address}play", origin="http://example.test")
            scene = await session.get(address + it.project()["manifest"]["scenes"]["hall"])
            assert (scene.content_type, scene.headers["X-Content-Type-Options"]) == (
                "application/octet-stream",
                "nosniff",
            )

    asyncio.run(run())


def test_a_change_in_another_editor_reaches_the_game_that_is_playing(desk, tmp_path, folder):
    async def run():
        async with (
            serving(desk(), tmp_path) as (session, address),
            session.ws_connect(f"{address}play") as line,
        ):

            async def exchange(*messages):
                await line.send_str(json.dumps(messages))
                return await line.receive_json()

            await exchange(["faded"], ["faded"])
            await exchange(["press", "waypoint", "hall/b"], ["faded"], ["faded"])
            hall = folder / "scenes" / "hall.yaml"
            hall.write_text(hall.read_text().replace("c: {", "c: {label: Sea, "))
            async with asyncio.timeout(30):
                while "manifest" not in (reply := await exchange(["tick", 0.01, True])):
                    await asyncio.sleep(0.01)
            assert ["waypoint", "hall/c", "Sea"] in reply["changes"]["targets"]

    asyncio.run(run())


def test_it_will_not_edit_a_demo_by_its_name_and_says_how_to_get_node(folder, tmp_path):
    assert "copy its folder first" in " ".join(
        waypoints("studio", "hotel", cwd=tmp_path).stdout.replace("│", "").split()
    )
    waypoints("new", folder)
    assert "nodejs.org" in waypoints("studio", folder, PATH="", XDG_CACHE_HOME=str(tmp_path)).stdout
