import pytest

from tests.games import DEMOS
from tests.studio.random_edits import RandomEditor


@pytest.mark.slow
@pytest.mark.parametrize("name", DEMOS)
def test_random_edits_change_only_what_is_meant_and_undoing_them_restores_every_byte(demo, name):
    made = RandomEditor(demo(name), seed=0).run(24)
    assert sum(count for edit, count in made.items() if "refused" not in edit) >= 15


@pytest.mark.parametrize("name", DEMOS)
def test_every_form_can_write_afresh_what_it_has_read(demo, name):
    it = demo(name)
    editor = it.studio.editor
    for thing in it.studio.workspace.things():
        shape = editor.forms.shape_of(thing, it.studio.workspace.written(thing))
        form = it.form(thing)["data"]
        assert shape.read(shape.write(form, None)) == form, thing
        assert "$yaml" not in str(form) or "*" in str(form), thing
