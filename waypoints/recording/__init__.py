"""What a play leaves behind: a transcript that is a playthrough, and a list of what it reached."""
