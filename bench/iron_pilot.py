"""The demo's scripted pilot, taken on to an iron pickaxe."""

from golem_mcp.demo.script import ScriptedPilot, StuckError, step

IRON_LEVEL = 24
MOST_DIGS = 30


class IronPilot(ScriptedPilot):
    async def iron_pickaxe(self) -> None:
        await self.need("boot")
        await self.get_logs(6)
        tools = [
            step("craft", item="planks", count=24),
            step("craft", item="stick", count=12),
            step("craft", item="crafting_table", count=2),
            step("place", name="crafting_table"),
            step("craft", item="wooden_pickaxe"),
            step("dig_stair", dir=self.heading, up=False, steps=7),
        ]
        await self.do("batch", calls=tools)
        if self.has("cobblestone") < 9:
            await self.get_cobblestone(9)
        await self.craft_at_table("stone_pickaxe", 3)
        await self.get_iron(3)
        smelting = [
            step("place", name="crafting_table"),
            step("craft", item="furnace"),
            step("place", name="furnace"),
            step("smelt", item="raw_iron", count=3),
            step("furnace", take="output", count=3),
            step("craft", item="iron_pickaxe"),
        ]
        await self.need("batch", calls=smelting)

    async def get_iron(self, count: int) -> None:
        """Down by stairs to where iron is common, then along, taking whatever iron comes into view."""
        height = IRON_LEVEL + 1
        for _ in range(MOST_DIGS):
            stair = step("dig_stair", dir=self.heading, up=False, steps=16)
            dig = stair if height > IRON_LEVEL else step("dig_tunnel", dir=self.heading, length=24)
            ore = step("mine", name="iron_ore", count=count - self.has("raw_iron"), radius=24)
            reply = await self.do("batch", calls=[dig, ore])
            dug = reply.get("results", [reply])[0]
            if self.has("raw_iron") >= count:
                return
            height = dug.get("pos", {}).get("y", height)
            if not dug["ok"] or dug.get("partial"):
                self.turn()
        raise StuckError("No iron was found.")
