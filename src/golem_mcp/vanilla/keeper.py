"""
Runs the command in its arguments, a server, on a lifeline.

Each line of stdin goes to the server's console. A server takes no notice when its stdin closes, so the keeper then
tells it to stop, and it saves its world even if `golem-mcp server` was killed.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress

SAVE_SECONDS = 60


def relay(source: int, sink: int) -> None:
    """Unbuffered, because Python cannot exit while a thread waits on a buffered stdin."""
    last = b"\n"
    with suppress(OSError):
        while data := os.read(source, 4096):
            os.write(sink, last := data)
        if not last.endswith(b"\n"):
            os.write(sink, b"\n")


def _mind(server: subprocess.Popen[bytes], console: int) -> None:
    relay(sys.stdin.fileno(), console)
    with suppress(OSError):
        os.write(console, b"stop\n")
    try:
        server.wait(SAVE_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()


if __name__ == "__main__":
    process = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE)
    assert process.stdin
    threading.Thread(target=_mind, args=(process, process.stdin.fileno()), daemon=True).start()
    sys.exit(process.wait())
