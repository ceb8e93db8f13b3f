"""Play through a pointer, whatever device it comes from."""
