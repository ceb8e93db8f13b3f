"""What describes a game to its author: a schema for the editor, and a map."""
