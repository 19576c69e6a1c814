"""One member at large: a thread, an event loop and a body of its own, so that its troubles stay its own."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import anyio

from golem_mcp.autopilot.driver.run import Run, endpoints_of
from golem_mcp.dispatcher import Dispatcher, open_dispatcher
from golem_mcp.embed.runner import when
from golem_mcp.logs import logging_thread_to
from golem_mcp.replies import Refusal, Reply
from golem_mcp.settings import Settings
from golem_mcp.shell.endpoint import shell_endpoint
from golem_mcp.tasks import background_tasks
from golem_mcp.team.minds.brain import Brain
from golem_mcp.team.minds.ears import Ears
from golem_mcp.team.minds.routine import Routine
from golem_mcp.team.roster import Member
from golem_mcp.team.score import Score
from golem_mcp.team.teammate import Teammate

logger = logging.getLogger(__name__)

RETHINK_SECONDS = 3
SILENT_SECONDS = 15


class Running:
    """`names` are the whole team's, and `folder` gets the log of decisions. Other threads may read any attribute."""

    def __init__(
        self, member: Member, settings: Settings, names: Sequence[str], folder: Path, show: Callable[[str], None]
    ) -> None:
        self.member = member
        self.settings = settings
        self.mate: Teammate | None = None
        """Set once it has joined."""
        self.report: Reply = {}
        self.trouble: Refusal | None = None
        """Why it is out."""
        self.go = threading.Event()
        """Lets it start work."""
        self._names = names
        self._folder = folder
        self._show: Callable[[str], None] = lambda text: show(f"{member.name}: {text}")
        self._stop = threading.Event()
        self._endpoints = [one for one in endpoints_of(settings) if one] if member.driver == "model" else []
        if member.driver == "model" and not self._endpoints:
            raise Refusal(
                "bad-roster", f'{member.name} has driver = "model". Give --model, or `model` in its settings.'
            )
        self._thread = threading.Thread(target=self._main, name=f"golem-{member.name}", daemon=True)

    def start(self, settings: Settings) -> None:
        self.settings = settings
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    @property
    def score(self) -> Score:
        return self.mate.score if self.mate else Score()

    @property
    def status(self) -> str:
        if self.trouble or not self.mate:
            return "out" if self.trouble else "joining"
        stay, presence = self.mate.dispatcher.supervisor.stay, self.mate.presence
        if stay is None or stay.over:
            return "out"
        if stay.body is None or time.monotonic() - presence.heard > SILENT_SECONDS:
            return "restarting"
        return "working" if presence.line.get("job") else "waiting"

    def _main(self) -> None:
        with logging_thread_to(self.settings.log_dir):
            try:
                anyio.run(self._live)
            except Refusal as refusal:
                self.trouble = refusal
            except BaseException:
                logger.exception("%s failed", self.member.name)
                self.trouble = Refusal("internal", f"It hit a defect, logged in {self.settings.log_dir}.")
        if self.trouble:
            self._show(f"Out. {self.trouble.error}")

    async def _live(self) -> None:
        async def until_stopped() -> None:
            await when(self._stop.is_set)
            if self.mate:
                with anyio.move_on_after(2):
                    await self.mate.presence.refresh_if_there()
            tasks.cancel_scope.cancel()

        async with open_dispatcher(self.settings) as dispatcher, background_tasks() as tasks:
            tasks.start_soon(until_stopped)
            mate = await self._join(dispatcher)
            async with shell_endpoint(dispatcher, "shell", shared=self.member.driver == "pilot"):
                self.mate = mate
                await when(self.go.is_set)
                await (anyio.sleep_forever() if self.member.driver == "pilot" else self._keep_thinking(mate))

    async def _join(self, dispatcher: Dispatcher) -> Teammate:
        member, mate = self.member, dispatcher.team
        assert mate
        mate.limits, mate.gear, mate.personality = member.limits(), member.gear, member.personality
        mate.number = self._names.index(member.name)
        self.report = await dispatcher.call("boot", {}, "shell")
        if not self.report["ok"]:
            raise Refusal(self.report["reason"], self.report["error"])
        mate.presence.role = member.role
        await mate.arrive()
        for item in member.gear:
            await mate.autopilot.reference.items_named(item)
        return mate

    async def _keep_thinking(self, mate: Teammate) -> None:
        """A defect costs one piece of work. It ends when the character is out of the world for good."""
        run = Run(mate.dispatcher, (None, None), lambda _: None)
        while True:
            try:
                await self._think(mate, run)
            except Exception as error:
                stay = mate.dispatcher.supervisor.stay
                if isinstance(error, Refusal) and (stay is None or stay.over or error.reason == "run-over"):
                    raise
                logger.exception("The mind of %s failed", self.member.name)
                self._show(f"Hit a defect, logged in {self.settings.log_dir}, and starts afresh.")
                await anyio.sleep(RETHINK_SECONDS)

    async def _think(self, mate: Teammate, run: Run) -> None:
        async with background_tasks() as tasks:
            brain = None
            if self._endpoints:
                brain = Brain(
                    mate, self._show, member=self.member, run=run, endpoints=self._endpoints, folder=self._folder
                )
                tasks.start_soon(brain.attend)
            run.driver.pastime = (brain or Routine(mate, self._show)).turn
            run.screen = Ears(self._names, self.member.name, run.orders.heeds, brain.hear if brain else None).screen
            await run.play()
