"""The ray march, against a march through the same cells of a bare Uint16Array."""

from bench.figure import Figure
from bench.site import GENERATED_SEED, node_result, sites


async def measure() -> list[Figure]:
    figures = []
    for site in sites():
        result = await node_result("rays.ts", site.load or GENERATED_SEED, *(site.feet or ()))
        body, bare = result["body"], result["bare"]
        detail = f"{body:.0f} ns against {bare:.0f} ns a ray, {result['meanLength']:.0f} blocks long on average"
        figures.append(Figure(f"{site.name}: ray march", body / bare, "x", at_most=3, detail=detail))
    return figures
