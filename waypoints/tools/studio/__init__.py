"""`waypoints studio`: a server on this computer, for the editor in `frontends/web/client/studio`.

The YAML files are the only truth. Every edit is a new text for some of them, which is tried before it is
written.

- `server.py` guards the door, and `api.py` lists what the page can ask for.
- `workspace.py` holds the files and the loaded game, and `history.py` undoes changes to them.
- `things.py` says where each object, machine and so on is written, and `yaml_text/` changes that text.
- `forms/` turns what is written into a form and back, and `edits/` has the edits that are no form.
- `views/` describes diagrams, scenes, wiring and the blackboard to the page.
- `playing.py` runs the game, with its `trace_log.py` and its `media.py`. `proving.py` runs the prover.
"""
