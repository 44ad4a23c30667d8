package dev.wayfield.faults;

/** The kinds of fault, and how many of each there are in a round of twenty. */
enum Fault {
  KILL("`kill -9`, and a start with the same state folder", 7),
  KILL_TWICE("the same, killed again while it starts", 1),
  WIPE("`kill -9`, and a start with a wiped state folder", 2),
  LOSS("`kill -9` of one of two, which stays away", 2),
  PAUSE("`SIGSTOP` of one of two until its work has moved, then `SIGCONT`", 2),
  SCALE("from one instance to three, and back", 2),
  REGISTRY_OUTAGE("the registry is away for 2 s, while a new schema comes", 2),
  BROKER_RESTART("the broker is stopped and started", 1),
  BROKER_KILL("`kill -9` of the broker, and a start", 1);

  final String description;
  final int timesInARound;

  Fault(String description, int timesInARound) {
    this.description = description;
    this.timesInARound = timesInARound;
  }
}
