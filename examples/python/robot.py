"""A robot that asks Wayfield for a trip, and walks it one step at a time."""

import uuid
from contextlib import closing

from wayfield import answers, listen, send, show

AGENT = "python-robot"
MAP = "floor"


def main() -> None:
    with closing(listen("next-steps")) as steps, closing(listen("full-paths")) as paths:
        grid = {"rows": ["....", ".@@.", "...."]}
        offset = send("map-changes", MAP, {"map": MAP, "define": {"grid": grid}})
        start, goal = {"x": 0, "y": 0}, {"x": 3, "y": 1}
        trip = str(uuid.uuid4())
        # Topics have no order between them, so the request names its start and its map.
        request = {
            "agent": AGENT,
            "id": trip,
            "map": MAP,
            "minMapVersion": offset + 1,
            "from": start,
            "to": goal,
            "follow": True,
        }
        send("route-requests", AGENT, request)

        route = next(answers(paths, "request", trip))
        print("route", *map(show, route["path"]))
        for step in answers(steps, "request", trip):
            if step["status"] != "OK":
                print(step["status"])
                break
            print("step to", show(step["next"]))
            position = {"agent": AGENT, "map": MAP, "at": step["next"]}
            send("agent-positions", AGENT, position)


if __name__ == "__main__":
    main()
