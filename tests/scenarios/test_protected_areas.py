"""The operator's protected areas."""

from harness import Plot


def test_the_operators_areas_hold_and_cannot_be_lifted(stage):
    server = stage.world()
    golem = stage.golem(server, protect=((8, 2, 2), (12, -58, 9, 11, -60, 7)))
    plot = Plot(server, golem, 8, 8)
    plot.enter()
    inside, outside = [(0, 0, -4), (3, 0, 0)], (0, 0, 6)
    for cell in (*inside, outside):
        plot.set(cell, "sand")
    areas = golem.do("boot")["protected"]
    assert areas == ["operator's circle of 2 around 8,2", "operator's box 12,-58,9 to 11,-60,7"]

    golem.refused("unknown", "waypoint", name=areas[0], rm=True)
    golem.do("waypoint", name="same spot", x=8, y=-60, z=2, protect=0)
    assert golem.do("waypoints")["protected"] == areas
    reply = golem.do("mine", name="sand", count=3)
    assert (reply["mined"], reply["reason"]) == (1, "protected")
    golem.refused("protected", "digat", **plot.at(*inside[0]))
    assert all(plot.is_block(cell, "sand") for cell in inside)
