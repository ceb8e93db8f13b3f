"""Questions about the model: what can be reached, who can still finish, what must come first."""
