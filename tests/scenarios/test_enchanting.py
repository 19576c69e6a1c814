"""enchant and rename."""

from harness.containers import nothing_dropped


def set_level(plot, level):
    plot.cmd(f"xp set {plot.golem.name} {level} levels")


def test_offers_are_free_and_one_is_bought(plot, golem):
    plot.set((6, 0, 0), "enchanting_table")
    plot.give("iron_pickaxe", 2)
    plot.give("lapis_lazuli", 10)
    set_level(plot, 20)
    listed = golem.do("enchant", item="iron_pickaxe")
    assert "spent" not in listed
    offer = listed["offers"][-1]
    reply = golem.do("enchant", item="iron_pickaxe", slot=offer["slot"])
    name, strength = offer["hint"].split()
    assert reply["enchantments"][name] == int(strength)
    assert reply["myLevelNow"] == 20 - offer["cost"]
    assert f"minecraft:{name}" in plot.server.data(golem.name, "Inventory")
    assert (plot.count("iron_pickaxe"), plot.count("lapis_lazuli")) == (2, 10 - offer["cost"])


def test_enchant_names_what_is_short_and_hands_the_item_back(plot, golem):
    plot.give("book", 3)
    plot.give("stick")
    set_level(plot, 0)
    golem.refused("no-enchanting-table", "enchant", item="book")
    plot.set((2, 0, 0), "enchanting_table")
    golem.refused("not-enchantable", "enchant", item="stick")
    slot = golem.do("enchant", item="book")["offers"][-1]["slot"]
    golem.refused("missing-levels", "enchant", item="book", slot=slot)
    set_level(plot, 20)
    assert golem.refused("missing-item", "enchant", item="book", slot=slot)["missing"] == {"lapis_lazuli": slot + 1}
    plot.give("lapis_lazuli", slot + 2)
    assert golem.do("enchant", item="book", slot=slot)["gained"] == {"enchanted_book": 1}
    plot.give("dirt", 32 * 64)
    golem.refused("pockets-full", "enchant", item="book", slot=0)
    assert (plot.count("book"), plot.count("stick"), plot.count("lapis_lazuli")) == (2, 1, 1)
    assert nothing_dropped(plot)


def test_rename_costs_a_level(plot, golem):
    plot.give("iron_sword")
    set_level(plot, 0)
    golem.refused("no-anvil", "rename", item="sword", name="Emet")
    plot.set((2, 0, 0), "anvil")
    golem.refused("bad-argument", "rename", item="sword", name="§cEmet")
    assert golem.refused("missing-levels", "rename", item="sword", name="Emet")["missing"] == {"levels": 1}
    set_level(plot, 3)
    assert golem.do("rename", item="sword", name="Emet")["myLevelNow"] == 2
    assert "Emet" in plot.server.data(golem.name, "Inventory")
    assert golem.do("rename", item="sword", name="Emet")["already"]
    assert plot.count("iron_sword") == 1
