"""Using what is carried: on yourself, on blocks and on creatures."""

from golem_mcp.tools.common import Name
from golem_mcp.tools.declare import Args, action, arg


@action("golem", "core", "bare")
class Eat(Args):
    """Eat one item of food."""

    food: Name | None = arg("Omit for the best safe food that you carry", None)
