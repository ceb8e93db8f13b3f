"""Measures the framework beside its peers, and prints the table in docs/performance.md.

    python benchmarks/run.py [events|inputs|loading|frames|commands ...]

It needs the `bench` extra, on Linux or macOS. Each measurement runs in a process of its own.
"""

import compileall
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import large

HERE = Path(__file__).parent


def measured(module, function, *arguments):
    script = f"import json, {module}; print(json.dumps({module}.{function}(*{arguments!r})))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=HERE).splitlines()[-1])


def row(work, figure, peer, ratio, target, *, at_least=False):
    is_met = ratio >= target if at_least else ratio <= target
    wanted = f"{'at least' if at_least else 'at most'} {target:g}"
    print(
        f"| {work} | {figure} | {peer} | {ratio:.2f} | {wanted} | {'yes' if is_met else '**no**'} |",
        flush=True,
    )


def events(_):
    ours = max(measured("events", "ours") for _ in range(3))
    theirs = max(measured("events", "sismic") for _ in range(3))
    row("Events a second, flat", f"{ours:,.0f}", f"sismic: {theirs:,.0f}", ours / theirs, 2, at_least=True)
    for shape in ("nested", "parallel"):
        ours, bare = (
            1e6 / max(measured("events", function, shape) for _ in range(2))
            for function in ("ours_hierarchical", "bare_hierarchical")
        )
        row(
            f"An event, {shape}",
            f"{ours:.0f} µs",
            f"bare `HierarchicalMachine`: {bare:.0f} µs",
            ours / bare,
            1.5,
        )


def inputs(games):
    small, big = (measured("large", "inputs", games[size]) for size in (100, 10_000))
    for name, few, many in zip(("move", "click"), small, big, strict=True):
        row(
            f"A {name}, 10,000 waypoints",
            f"{many * 1e6:.0f} µs",
            f"100 waypoints: {few * 1e6:.0f} µs",
            many / few,
            1.2,
        )


def loading(games):
    (took, megabytes), (tenth, _) = (
        min(measured("large", "loading", games[size]) for _ in range(3)) for size in (10_000, 1000)
    )
    plain = min(measured("large", "plain_yaml", games[10_000]) for _ in range(3))
    work = "Loading 10,000 waypoints"
    row(work, f"{took:.1f} s", f"`yaml.load`: {plain:.2f} s", took / plain, 4)
    row(work, f"{took:.1f} s", f"1,000 waypoints: {tenth:.2f} s", took / tenth, 12)
    row(work, f"{megabytes:.0f} MB", "300 MB", megabytes / 300, 1)


def frames(_):
    whole, bare = measured("frames", "idle")
    print(f"| Our part of an idle frame | {(whole - bare) * 1000:.1f} ms | | | | |")
    light, dark = min((measured("frames", "playthrough") for _ in range(3)), key=lambda found: found[0][-1])
    median, nearly_all = (light[int(len(light) * share)] * 1000 for share in (0.5, 0.99))
    others = f"median {median:.1f}, 99% under {nearly_all:.1f}; {dark[-1] * 1000:.0f} in the dark"
    figure = f"{light[-1] * 1000:.1f} ms ({others})"
    row("Our part of the worst frame", figure, "a frame at 90 Hz: 11.1 ms", light[-1] * 90, 1)


def commands(_):
    for package in ("blackboard", "fsm", "waypoints"):  # As pip does when it installs them.
        compileall.compile_dir(HERE.parent / package, quiet=1)

    def seconds(*arguments):
        def once():
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True, cwd=HERE)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

        return min(once() for _ in range(7))

    for command in ("check", "test"):
        took = seconds("-m", "waypoints", command, "hotel")
        print(f"| `waypoints {command} hotel` | {took:.2f} s | | | | |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (events, inputs, loading, frames, commands)}
    print("| Work | Measured | Against | Ratio | Target | Met |\n|---|---|---|--:|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folders = {size: tempfile.mkdtemp(dir=scratch) for size in (100, 1000, 10_000)}
        for size, folder in folders.items():
            large.write_game(folder, size)
        for name in sys.argv[1:] or parts:
            parts[name](folders)
