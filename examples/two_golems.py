"""Two characters in one practice world: one fells a tree and tells the other."""

from dataclasses import replace

from golem_mcp import Golem, PracticeWorld, ServerConfig


def main() -> None:
    with PracticeWorld(seed=1) as world:
        there = ServerConfig(minecraft_host=world.host, minecraft_port=world.port)
        with Golem(replace(there, username="Ada")) as ada, Golem(replace(there, username="Bo")) as bo:
            felled = ada.run("gather", resource="wood", amount=2)
            ada.call("chat", msg=f"I got {felled['gained']}")
            for event in bo.events(timeout=30):
                if event.get("from") == ada.name:
                    print(f"Bo heard: {event['msg']}")
                    break


if __name__ == "__main__":
    main()
