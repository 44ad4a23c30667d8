"""A member of a fleet. It moves only where granted, and hands back a cut grant."""

import time
import uuid
from contextlib import closing

from wayfield import Event, answers, listen, send, show

AGENT = "python-member"
MAP = "python-hall"


class Member:
    """Keeps the fleet's rules for a robot that stands while it reads an answer."""

    def __init__(self, at: Event) -> None:
        self.at = at
        # The time of its latest position.
        self._time = 0
        # Where it is, and what is left of its grant.
        self._held: list[Event] = []

    def restart(self) -> None:
        """Hands back all that it holds elsewhere, as after a reboot or a cut."""
        self._held = []
        self._report(halted=True)
        self._report(halted=False)

    def is_current(self, answer: Event) -> bool:
        """Whether an answer is a grant for its latest position."""
        return bool(answer["grant"] and answer["positionTime"] == self._time)

    def accept(self, grant: Event) -> bool:
        """Takes a grant. False if it lacks places that it had before."""
        before = [show(place) for place in self._held]
        self._held = [grant["from"], *grant["ahead"]]
        return before == [show(place) for place in self._held[: len(before)]]

    def step(self) -> None:
        """Moves to the next place of its grant."""
        del self._held[0]
        self.at = self._held[0]
        self._report(halted=False)

    def _report(self, halted: bool) -> None:
        self._time = max(time.time_ns() // 1_000_000, self._time + 1)
        position = {"agent": AGENT, "map": MAP, "at": self.at, "time": self._time}
        flags = {"coordinated": True, "halted": halted}
        send("agent-positions", AGENT, position | flags)


def main() -> None:
    with closing(listen("next-steps")) as steps:
        grid = {"rows": ["....", ".@@.", "...."]}
        offset = send("map-changes", MAP, {"map": MAP, "define": {"grid": grid}})
        member = Member({"x": 0, "y": 0})
        member.restart()
        trip = str(uuid.uuid4())
        request = {
            "agent": AGENT,
            "id": trip,
            "map": MAP,
            "minMapVersion": offset + 1,
            "to": {"x": 3, "y": 1},
            "follow": True,
            "coordinated": True,
            "lookahead": 3,
            "answer": "NEXT_STEP",
        }
        send("route-requests", AGENT, request)

        spilled = False
        # A grant to give way has no request or tag, so a member goes by its name.
        for answer in filter(member.is_current, answers(steps, "agent", AGENT)):
            ahead, status = answer["ahead"], answer["status"]
            if not member.accept(answer):
                print("cut, so it halts and resumes")
                member.restart()
            elif ahead and not spilled:
                # To show a cut, this closes a place of the first grant.
                print("granted", *map(show, ahead))
                spill = {"op": "BLOCK", "name": "spill", "area": {"places": [ahead[1]]}}
                send("map-changes", MAP, {"map": MAP, "edits": [spill]})
                spilled = True
            elif ahead:
                print("step to", show(ahead[0]))
                member.step()
            elif answer["request"] == trip and status not in ("HELD", "WAITING"):
                print(status)
                break
        # Until it is gone, a member holds its place.
        send("agent-positions", AGENT, {"agent": AGENT, "gone": True})


if __name__ == "__main__":
    main()
