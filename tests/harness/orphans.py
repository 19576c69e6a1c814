"""What is left when a process is killed."""

from contextlib import suppress

import psutil

GONE_WITHIN_SECONDS = 3


def node_children(parent: psutil.Process) -> list[psutil.Process]:
    return [child for child in parent.children(recursive=True) if _is_our_node(child)]


def _is_our_node(process: psutil.Process) -> bool:
    try:
        return "--disable-warning" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        # It has just ended, as a skill's sandbox does after its run.
        return False


def kill_and_expect_no_orphan(parent: psutil.Process, children: list[psutil.Process]) -> None:
    parent.kill()
    _, alive = psutil.wait_procs(children, timeout=GONE_WITHIN_SECONDS)
    orphans = []
    for child in alive:
        # A container's first process may never collect the dead.
        with suppress(psutil.NoSuchProcess):
            if child.status() != psutil.STATUS_ZOMBIE:
                orphans.append(child.cmdline())
                child.kill()
    assert not orphans
