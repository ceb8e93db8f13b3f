"""A game as written (`spec`) and as loaded (`definitions`). Nothing here changes in play."""
