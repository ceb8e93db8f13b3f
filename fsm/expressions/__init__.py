"""The expression language: a typed subset of Python's syntax, compiled to closures. Nothing is `eval`ed."""
