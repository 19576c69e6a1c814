"""The one declaration of every tool: a file per theme, gathered in `catalogue`."""
