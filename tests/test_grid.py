from hypothesis import given
from hypothesis import strategies as st

from tests.games import waypoints, write_game
from waypoints.core.box_grid import BoxGrid

SPANS = st.tuples(st.floats(-40, 40), st.sampled_from([0, 0.5, 1, 2, 3.7, 64, 1e6]))
BOXES = st.tuples(SPANS, SPANS, SPANS).map(lambda spans: (*(a for a, _ in spans), *(a + b for a, b in spans)))


@given(st.lists(BOXES, max_size=200), BOXES)
def test_it_finds_just_the_boxes_that_overlap(boxes, search):
    grid = BoxGrid()
    for box in boxes:
        grid.add(box, box)
    overlapping = (
        box for box in boxes if all(box[n] <= search[n + 3] and search[n] <= box[n + 3] for n in range(3))
    )
    assert sorted(grid.overlapping(search)) == sorted(overlapping)


def test_stims_need_no_rtree(tmp_path):
    write_game(tmp_path, None, None, {"rtree.py": "raise ImportError"})
    assert waypoints("test", "workshop", PYTHONPATH=str(tmp_path)).returncode == 0
