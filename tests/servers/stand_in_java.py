"""Stands in for `java -jar server.jar`: it opens a remote console as server.properties says, and obeys `stop`."""

import os
import socket
import struct
import sys
import threading
from pathlib import Path

LOGGED_IN, REFUSED = 2, -1

if "-version" in sys.argv:
    sys.exit(f'openjdk version "{os.environ.get("STAND_IN_JAVA", "21.0.5")}" 2024-10-15')
if "eula=true" not in Path("eula.txt").read_text():
    sys.exit("You need to agree to the EULA in order to run the server.")
if Path(sys.argv[sys.argv.index("-jar") + 1]).read_bytes().startswith(b"broken"):
    sys.exit("Error: Invalid or corrupt jarfile")

properties = dict(line.split("=", 1) for line in Path("server.properties").read_text().splitlines() if "=" in line)


def check_passwords() -> None:
    with socket.create_server((properties["server-ip"], int(properties["rcon.port"]))) as listener:
        while True:
            with listener.accept()[0] as client, client.makefile("rb") as stream:
                length, request, _ = struct.unpack("<iii", stream.read(12))
                right = stream.read(length - 8)[:-2].decode() == properties["rcon.password"]
                client.sendall(struct.pack("<iiixx", 10, request if right else REFUSED, LOGGED_IN))


with Path("console.txt").open("a", 1) as console:
    if properties["enable-rcon"] == "true":
        threading.Thread(target=check_passwords, daemon=True).start()
    for line in sys.stdin:
        console.write(line)
        print(f"Ran {line}", end="", flush=True)
        if line == "stop\n":
            break
