"""The expression language is a typed subset of Python, compiled to closures. Nothing is `eval`ed."""
