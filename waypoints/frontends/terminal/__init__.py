"""Everything that is written to a terminal, and the game played in one."""
