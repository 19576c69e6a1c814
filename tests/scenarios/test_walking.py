"""goto: its arguments, plans and refusals."""


def test_a_walk_arrives_where_the_server_has_it(plot, golem):
    reply = golem.do("goto", **plot.at(14, 0, -9))
    assert reply["arrived"]
    assert plot.position().block == (14, 0, -9)
    assert plot.server.position(golem.name).distance(tuple(reply["pos"].values())) < 0.2


def test_a_goal_beyond_sight_is_reached_in_stages(plot, golem):
    far = plot.at(150, 0, 20)
    assert not golem.do("goto", x=far.x, z=far.z, preview=True)["plan"]["complete"]
    assert plot.position().block == (0, 0, 0)
    golem.do("goto", x=far.x, z=far.z)
    assert plot.position().block == (150, 0, 20)


def test_a_wall_is_walked_around_and_not_dug(plot, golem):
    plot.fill((4, 0, -9), (4, 3, 9), "dirt")
    plot.give("diamond_shovel")
    assert "gained" not in golem.do("goto", **plot.at(8, 0, 0))
    assert plot.position().block == (8, 0, 0)


def test_without_y_the_walk_ends_under_a_tree_and_not_on_it(plot, golem):
    plot.tree(8, 0)
    spot = plot.at(9, 0, 1)
    golem.do("goto", x=spot.x, z=spot.z)
    assert plot.position().block == (9, 0, 1)


def test_a_blocked_spot_is_reached_from_beside(plot, golem):
    plot.tree(8, 0)
    trunk = plot.at(8, 0, 0)
    assert "beside" in golem.do("goto", x=trunk.x, z=trunk.z)["note"]
    assert plot.position().distance((8.5, 0, 0.5)) < 1.6


def test_range_stops_short(plot, golem):
    golem.do("goto", **plot.at(20, 0, 0), range=5)
    assert 4 <= plot.position().distance((20.5, 0, 0.5)) <= 5.3


def test_goto_a_block(plot, golem):
    plot.set((12, 0, 5), "furnace")
    golem.do("goto", block="furnace")
    assert plot.position().distance((12.5, 0, 5.5)) < 3.5
    golem.refused("unseen", "goto", block="beacon")


def test_a_sealed_room_is_walled(plot, golem):
    plot.fill((4, -1, -2), (8, 3, 2), "glass hollow")
    reply = golem.refused("walled", "goto", **plot.at(6, 0, 0))
    assert not reply["arrived"]


def test_boxed_in_is_no_arrival(plot, golem):
    plot.fill((-2, -1, -2), (2, 3, 2), "glass hollow")
    golem.refused("boxed-in", "goto", **plot.at(10, 0, 0))


def test_a_long_drop_needs_accept(plot, golem):
    plot.fill((0, 0, 0), (1, 4, 0), "stone")
    plot.teleport((0, 5, 0))
    assert "drops 5" in golem.refused("risky", "goto", **plot.at(6, 0, 0))["risk"]
    assert plot.position().y == 5
    golem.do("goto", **plot.at(6, 0, 0), accept=True)
    assert plot.position().block == (6, 0, 0)


def test_a_goal_far_off_the_ground_needs_accept(plot, golem):
    assert "6 below" in golem.refused("risky", "goto", **plot.at(6, 6, 0))["risk"]
    golem.do("goto", **plot.at(6, 6, 0), accept=True)
    assert plot.position().block == (6, 0, 0)


def test_goto_needs_exactly_one_goal(golem):
    golem.refused("unresolved", "goto")
    golem.refused("unresolved", "goto", x=1)
    golem.refused("unresolved", "goto", x=1, z=1, block="stone")
    golem.refused("unknown", "goto", waypoint="nowhere")
