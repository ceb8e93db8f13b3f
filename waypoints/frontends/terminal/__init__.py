"""The front end that plays a game as text, and the one function through which every command prints."""
