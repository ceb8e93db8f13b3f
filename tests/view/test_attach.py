"""A game inside someone else's ShowBase. Each host is a program of its own, since ShowBase is global."""

import pytest
from PIL import Image

from tests.games import hall_with, python, write_game

HOST = """
import os, subprocess, sys, threading
from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d
import waypoints

p3d.load_prc_file_data("", "win-size 640 360\\nwin-origin 0 0\\naudio-library-name null\\nnotify-level fatal")
base = ShowBase()
base.set_background_color(0, 0, 1)
base.camera.set_pos(1, 2, 3)
world = waypoints.World(waypoints.load_game(sys.argv[1]))

def frames(count=5):
    for _ in range(count):
        base.task_mgr.step()

def mouse(*commands):
    for command in commands:
        subprocess.run(["xdotool", *command.split()], check=True)
        frames(10)

def click(node):
    spot = p3d.Point2()
    low, high = node.get_tight_bounds(base.cam)
    assert base.cam.node().get_lens().project(low + (high - low) / 2, spot)
    mouse(f"mousemove {(spot.x + 1) * 320:.0f} {(1 - spot.y) * 180:.0f}", "mousedown 1")
    subprocess.run(["xdotool", "mouseup", "1"], check=True)
    frames(2)

def all_of_the_hosts():
    pages, lens = p3d.ConfigPageManager.get_global_ptr(), base.cam.node().get_lens()
    return (
        [str(node) for top in (base.render, base.render2d) for node in top.find_all_matches("**;+s")],
        sorted(task.name for task in base.task_mgr.getAllTasks()),
        sorted(base.messenger.get_events()),
        [window.name for window in base.graphicsEngine.windows],
        [pages.get_explicit_page(n).name for n in range(pages.get_num_explicit_pages())],
        str((base.cam.get_net_transform(), lens.get_fov(), lens.get_near(), base.render.get_state())),
        threading.active_count(),
        base.win.get_screenshot().get_ram_image().get_data(),
    )
"""


@pytest.fixture
def host(folder, x_display):
    def run(program, machines="m: {states: {s: {on: {bell.clicked: {do: {give: key}}}}}}"):
        result = python("-c", HOST + program, write_game(folder, hall_with(machines)), DISPLAY=x_display)
        assert result.returncode == 0, result.stdout
        return [line[2:] for line in result.stdout.splitlines() if line.startswith("> ")]

    return run


def test_it_starts_the_world_draws_under_render_and_takes_the_mouse(host, tmp_path):
    printed = host(f"""
view = waypoints.attach(base, world)
while world.now < 500:
    frames()
print(">", world.here, view.root.get_top() == base.render)
base.win.save_screenshot(p3d.Filename.from_os_specific({str(tmp_path / "seen.png")!r}))
click(world.registry.node("object/hall/bell"))
print(">", world.items)
mouse("mousemove 300 100", "mousedown 1", "mousemove 500 100", "mouseup 1")
print(">", round(view.head.get_h()))
click(world.registry.node("waypoint/hall/b"))
while world.move:
    frames()
print(">", world.here)
""")
    assert printed == ["hall/a True", "['key']", "26", "hall/b"]
    with Image.open(tmp_path / "seen.png") as picture:
        assert picture.getpixel((320, 180)) != picture.getpixel((20, 20)) != (0, 0, 255)


def test_the_hosts_own_calls_work_as_they_do_without_a_view(host):
    assert host("""
world.start().go("b")
view = waypoints.attach(base, world)
world.go("c")
print(">", world.here, world.move)
frames()
print(">", round(view.head.get_y()), world.now > 0)
""") == ["hall/c None", "6 True"]


def test_closing_leaves_nothing_behind_even_in_the_middle_of_a_move(host):
    assert host("""
frames()
before = all_of_the_hosts()
for _ in range(2):
    view = waypoints.attach(base, world)
    while world.now < 500:
        frames()
    if world.here == "hall/a":
        view.head.set_h(30)
        click(world.registry.node("waypoint/hall/b"))
        assert world.move
    view.close()
    view.close()
    frames()
    changed = [(was, now) for was, now in zip(before, all_of_the_hosts()) if was != now]
    print(">", changed, world.here, world.move)
world.go("c")
print(">", world.here, world.registry.node("object/hall/bell"))
""") == ["[] hall/b None", "[] hall/b None", "hall/c None"]


def test_the_hosts_widgets_keep_their_clicks(host):
    assert host("""
from direct.gui.DirectButton import DirectButton
view = waypoints.attach(base, world)
DirectButton(frameSize=(-0.3, 0.3, -0.3, 0.3), command=lambda: print("> the host's"))
while world.now < 500:
    frames()
click(world.registry.node("object/hall/bell"))
print(">", world.items)
""") == ["the host's", "[]"]


def test_a_subscriber_may_close_it(host):
    assert host("""
frames()
before = all_of_the_hosts()
view = waypoints.attach(base, world)
world.subscribe("bell.clicked", lambda event: view.close())
while world.now < 500:
    frames()
click(world.registry.node("object/hall/bell"))
frames()
print(">", world.items, all_of_the_hosts() == before)
""") == ["['key'] True"]
