"""A combat policy that circles a mob between swings, and leaves the hard cases to the built-in tactics.

GOLEM_COMBAT_POLICY=examples/combat_policy.py:circle golem-mcp auto --practice
"""

from golem_mcp.combat import Action, Kind, Observation

LOW_HEALTH = 8
ARMS_LENGTH = 3.2


def circle(seen: Observation) -> Action | Kind | None:
    threats = [foe for foe in seen.foes if foe.threat]
    if not threats or seen.health <= LOW_HEALTH or any(foe.menace != "brawler" or foe.protected for foe in threats):
        return None
    foe = threats[0]
    if foe.in_reach and seen.charge == 1:
        return Action("attack", foe)
    if foe.distance < ARMS_LENGTH:
        return "back_off" if "back_off" in seen.safe_steps else None
    if seen.charge < 1 and "strafe_left" in seen.safe_steps:
        return "strafe_left"
    # Out of reach, this draws the weapon and faces the foe.
    return "attack"
