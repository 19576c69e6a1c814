"""Tools and resources over MCP, on any transport."""

from contextlib import suppress
from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server import Server, ServerRequestContext

from golem_mcp import __version__
from golem_mcp.dispatcher import Dispatcher
from golem_mcp.events.log import PILOT
from golem_mcp.replies import Refusal, compact
from golem_mcp.server.instructions import INSTRUCTIONS
from golem_mcp.tools.declare import Tool
from golem_mcp.tools.schema import input_schema

MANUAL_URI = "golem://manual/"
MARKDOWN = "text/markdown"

Context = ServerRequestContext[Any]


class _Handlers:
    def __init__(self, dispatcher: Dispatcher, reader: str) -> None:
        self._dispatcher = dispatcher
        self._reader = reader
        self._last_delivery: tuple[str, int] | None = None

    async def list_tools(self, _context: Context, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listing(tool) for tool in self._dispatcher.toolset.tools.values()])

    async def call_tool(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        cursor = self._cursor() if params.name == "wait_events" else None
        reply = await self._dispatcher.call(params.name, params.arguments, self._reader)
        if cursor is not None:
            self._last_delivery = (str(context.request_id), cursor)
        # A server's text can hold half a surrogate pair, which cannot be sent.
        text = compact(reply).encode(errors="replace").decode()
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=not reply["ok"])

    async def cancelled(self, _context: Context, params: types.CancelledNotificationParams) -> None:
        """A cancellation that crossed our answer on the wire: the client drops that answer, so it is unread again."""
        if self._last_delivery and self._last_delivery[0] == str(params.request_id):
            with suppress(Refusal):
                self._dispatcher.log.move_cursor(self._reader, self._last_delivery[1])
            self._last_delivery = None

    async def list_resources(self, _context: Context, _params: object) -> types.ListResourcesResult:
        resources = [
            types.Resource(uri=MANUAL_URI + topic, name=file.name, description=f"Manual: {topic}", mime_type=MARKDOWN)
            for topic, file in self._dispatcher.manual.topics().items()
        ]
        return types.ListResourcesResult(resources=resources)

    async def list_templates(self, _context: Context, _params: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def read_resource(self, _: Context, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        try:
            text = self._dispatcher.manual.read(params.uri.removeprefix(MANUAL_URI))
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, refusal.error) from None
        contents = types.TextResourceContents(uri=params.uri, text=text, mime_type=MARKDOWN)
        return types.ReadResourceResult(contents=[contents])

    def _cursor(self) -> int | None:
        with suppress(Refusal):
            self._dispatcher.supervisor.lock.check_free()
            return self._dispatcher.log.cursor(self._reader)
        return None


def _listing(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=input_schema(tool),
        annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
    )


def mcp_server(dispatcher: Dispatcher, reader: str = PILOT) -> Server[Any]:
    handlers = _Handlers(dispatcher, reader)
    server = Server(
        "golem",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_templates,
        on_read_resource=handlers.read_resource,
    )
    server.add_notification_handler("notifications/cancelled", types.CancelledNotificationParams, handlers.cancelled)
    return server
