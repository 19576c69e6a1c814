"""One benchmark to a module, named after it.

To add one, write a module here with a one-line docstring and `async def measure() -> list[Figure]`.
"""
