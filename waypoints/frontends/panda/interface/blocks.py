"""A *block* is a rectangle of the interface. It is measured first, and drawn only if its page is shown.

The functions here arrange blocks into larger ones.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.styles import Rgba

GAP = 0.016


class Block(NamedTuple):
    width: float
    height: float
    draw: Callable[[p3d.NodePath], object] = lambda _: None
    """Draws the block under a node, with its middle at the origin."""
    keeps_with_next: bool = False
    """Whether it must share a page with the next block, as a heading must."""

    def draw_at(self, parent: p3d.NodePath, x: float, z: float) -> None:
        holder = parent.attach_new_node("block")
        holder.set_pos(x, 0, z)
        self.draw(holder)


NOTHING = Block(0, 0)


def space(height: float) -> Block:
    return Block(0, height)


def column(blocks: Iterable[Block], gap: float = GAP, align: float = 0) -> Block:
    """Stacks blocks from the top down. `align` is -1 for the left, 0 for the middle or 1 for the right."""
    rows = [block for block in blocks if block.height]
    width, height = max((row.width for row in rows), default=0), _length([row.height for row in rows], gap)

    def draw(parent: p3d.NodePath) -> None:
        top = height / 2
        for row in rows:
            row.draw_at(parent, align * (width - row.width) / 2, top - row.height / 2)
            top -= row.height + gap

    return Block(width, height, draw)


def row(blocks: Iterable[Block], gap: float = GAP, align: float = 0) -> Block:
    """Lines up blocks from the left. `align` is -1 for the bottom, 0 for the middle or 1 for the top."""
    cells = [block for block in blocks if block.width]
    width, height = (
        _length([cell.width for cell in cells], gap),
        max((cell.height for cell in cells), default=0),
    )

    def draw(parent: p3d.NodePath) -> None:
        left = -width / 2
        for cell in cells:
            cell.draw_at(parent, left + cell.width / 2, align * (height - cell.height) / 2)
            left += cell.width + gap

    return Block(width, height, draw)


def layered(*blocks: Block) -> Block:
    """Centres blocks on one another, with the first at the back."""
    width, height = max(block.width for block in blocks), max(block.height for block in blocks)
    return Block(width, height, lambda parent: [block.draw_at(parent, 0, 0) for block in blocks])


def card(width: float, height: float, color: Rgba, radius: float = 0.024) -> Block:
    def draw(parent: p3d.NodePath) -> None:
        node = meshes.rounded_card(width, height, radius)
        node.reparent_to(parent)
        node.set_color(color)

    return Block(width, height, draw)


def shape(node: p3d.NodePath, color: Rgba, size: float = 0) -> Block:
    node.set_color(color)
    return Block(size, size, node.reparent_to)


def scaled(block: Block, scale: float) -> Block:
    def draw(parent: p3d.NodePath) -> None:
        holder = parent.attach_new_node("scaled")
        holder.set_scale(scale)
        block.draw(holder)

    return Block(block.width * scale, block.height * scale, draw)


def fitted(block: Block, width: float, height: float) -> Block:
    """Shrinks a block if it is too large. Use it only for what cannot be split into pages."""
    scale = min(max(width, 0.1) / max(block.width, 1e-6), max(height, 0.1) / max(block.height, 1e-6))
    return block if scale >= 1 else scaled(block, scale)


def in_pages(
    blocks: Sequence[Block], height: float, gap: float, most: int | None = None
) -> list[list[Block]]:
    """Splits blocks into pages of this height. Each page has at least one block, and no more than `most`."""
    pages, used = [list[Block]()], 0.0
    for block in blocks:
        if pages[-1] and (used + block.height > height + 1e-6 or len(pages[-1]) == most):
            carried = [pages[-1].pop()] if pages[-1][-1].keeps_with_next and pages[-1][1:] else []
            pages.append(carried)
            used = sum(moved.height + gap for moved in carried)
        if block.width or pages[-1]:  # A page does not start with a space.
            pages[-1].append(block)
            used += block.height + gap
    return [page for page in pages if page] or [[]]


def _length(sizes: Sequence[float], gap: float) -> float:
    return sum(sizes) + gap * max(len(sizes) - 1, 0)
