"""Stands in for `java -jar server.jar`: it runs the practice world as server.properties says, and obeys `stop`."""

import os
import subprocess
import sys
from pathlib import Path

if "-version" in sys.argv:
    sys.exit(f'openjdk version "{os.environ.get("STAND_IN_JAVA", "21.0.5")}" 2024-10-15')
if "eula=true" not in Path("eula.txt").read_text():
    sys.exit("You need to agree to the EULA in order to run the server.")
if Path(sys.argv[sys.argv.index("-jar") + 1]).read_bytes().startswith(b"broken"):
    sys.exit("Error: Invalid or corrupt jarfile")

properties = dict(line.split("=", 1) for line in Path("server.properties").read_text().splitlines() if "=" in line)
world = [sys.executable, "-m", "golem_mcp", "world", "--port", properties["server-port"]]
world += ["--rcon-port", properties["rcon.port"], "--rcon-password", properties["rcon.password"]]
world += ["--flat"] if properties.get("level-type") == "flat" else []
with subprocess.Popen(world, stdin=subprocess.DEVNULL) as process, Path("console.txt").open("a", 1) as console:
    for line in sys.stdin:
        console.write(line)
        if line == "stop\n":
            process.terminate()
            break
