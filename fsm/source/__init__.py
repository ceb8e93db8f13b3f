"""From an author's file to checked models, with every problem given its line and column."""
