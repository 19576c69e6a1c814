"""What the players on the operator's list can have the autopilot do. Everyone else's chat is not even read."""

from collections import Counter
from collections.abc import Iterable

from golem_mcp.autopilot.driver.counsel import Answer, Counsel
from golem_mcp.autopilot.driver.driver import Driver
from golem_mcp.autopilot.driver.experience import Event
from golem_mcp.autopilot.handlers import Autopilot
from golem_mcp.autopilot.ledger import Order
from golem_mcp.dispatcher import Dispatcher
from golem_mcp.replies import Refusal

HELP = "I know !status, !inventory, !come, !stay, !resume, and !goal with a goal's name or an item and a count."


class Orders:
    def __init__(
        self, dispatcher: Dispatcher, autopilot: Autopilot, driver: Driver, counsel: Counsel, players: Iterable[str]
    ):
        self._dispatcher = dispatcher
        self._autopilot = autopilot
        self._driver = driver
        self._counsel = counsel
        self._players = {name.lower() for name in players}

    def heeds(self, message: Event) -> bool:
        return str(message.get("from")).lower() in self._players and not message.get("unverified")

    async def hear(self, message: Event) -> None:
        player, text = message["from"], message["msg"].strip()
        try:
            if text.startswith("!"):
                word, _, rest = text[1:].partition(" ")
                line = await self._command(player, word.lower(), rest.strip())
            elif answer := await self._counsel.answer(player, text):
                line = await self._act_on(answer, player, text)
            else:
                # With no model to tell, only a whisper is surely meant for us.
                line = (
                    HELP
                    if message["type"] == "whisper" or self._dispatcher.settings.user.lower() in text.lower()
                    else ""
                )
        except Refusal as refusal:
            line = "My goal file has a mistake." if refusal.reason in ("bad-goal", "storage") else refusal.error
        if line:
            await self._driver.say(line)

    async def _command(self, player: str, word: str, rest: str) -> str:
        driver = self._driver
        match word:
            case "status":
                state = await self._sense("state")
                place = ",".join(str(round(state["pos"][axis])) for axis in "xyz")
                return f"At {place}, health {state['health']}, food {state['food']}: {driver.doing}"
            case "inventory":
                carried: Counter[str] = Counter()
                for stack in (await self._sense("inventory"))["items"]:
                    carried[stack["name"]] += stack["count"]
                listed = ", ".join(f"{count} {name}" for name, count in carried.most_common(10))
                return f"I carry {listed or 'nothing'}" + (
                    f", and {len(carried) - 10} more kinds" * (len(carried) > 10)
                )
            case "come":
                driver.stay(True, beside=player)
                return "Coming."
            case "stay" | "resume":
                driver.stay(word == "stay")
                return "Staying until !resume." if word == "stay" else "Going on."
            case "goal" if rest:
                return await self._order(player, rest)
            case "goal":
                order = self._autopilot.ledger.read().order
                return f"My goal is {order or 'not chosen'}. I know {', '.join(self._autopilot.library.goals())}."
        return HELP

    async def _order(self, player: str, text: str) -> str:
        """A goal by its name, or an item with a count before or after it."""
        words = text.split()
        counts = [int(word) for word in words if word.isascii() and word.isdigit()]
        name = "_".join(word for word in words if not word.isdigit()).lower()
        goals = self._autopilot.library.goals()
        order = Order(name=name, count=None if name in goals else next(iter(counts), 1), by=player)
        if order.count is not None:
            preview = await self._dispatcher.call("obtain", {"item": name, "count": order.count, "preview": True})
            if not preview["ok"]:
                return f"{preview['error']} My goals are {', '.join(goals)}."
        self._driver.give(order)
        return f"Starting {order}."

    async def _act_on(self, answer: Answer, player: str, text: str) -> str:
        """What was really started is said in our own words, after the model's."""
        match answer.action:
            case "none":
                return answer.say
            case "goal" | "obtain":
                done = await self._order(player, f"{answer.name} {answer.count}")
                return f"{answer.say[:160]} {done}" if done.startswith("Starting") else done
            case "project":
                project = await self._counsel.design(text, await self._autopilot.reference.almanac())
                if project is None:
                    return "I cannot work out how to do that."
                return await self._order(player, self._autopilot.library.add(project.name, project.goal()))
        return await self._command(player, answer.action, "")

    async def _sense(self, tool: str) -> Event:
        reply = await self._dispatcher.call(tool)
        if not reply["ok"]:
            raise Refusal(reply["reason"], reply["error"])
        return reply
