"""Describes parts of the game to the page, as JSON. `studio/types.ts` in the web client has the types."""
