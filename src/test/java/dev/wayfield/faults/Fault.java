package dev.wayfield.faults;

/** The kinds of fault, and how many of each there are in one round of the long run. */
enum Fault {
  KILL("`kill -9`, and a start with the same state folder", 4),
  KILL_TWICE("the same, killed again while it starts", 1),
  WIPE("`kill -9`, and a start with a wiped state folder", 2),
  LOSS("`kill -9` of one of two, which stays away", 2),
  PAUSE("`SIGSTOP` of one of two until its work has moved, then `SIGCONT`", 2),
  SCALE("from one instance to three, and back", 2),
  REGISTRY_OUTAGE("the registry is away for 2 s, while a new schema comes", 1),
  BROKER_RESTART("a broker is stopped and started", 1),
  BROKER_KILL("`kill -9` of a broker, and a start", 1),
  LEADER_KILL("`kill -9` of a journal partition's leader, which stays away", 2),
  COORDINATOR_KILL("`kill -9` of the group's coordinator, which stays away", 1),
  REGISTRY_LOSS("`kill -9` in a burst, and a start with a registry that lost its schemas", 1),
  GROUP_DELETION("a stop, during which the consumer group is deleted", 1),
  LONG_OUTAGE("`kill -9` for 35 s, while the positions of waiting requests come", 1),
  CLOCK_SET_BACK("an agent's clock is set back to 1970", 1),
  OLD_TIMESTAMPS("inputs are two days old, where the brokers allow one", 1),
  EDIT_BURST("20,000 edits at once", 1);

  final String description;
  final int timesInARound;

  Fault(String description, int timesInARound) {
    this.description = description;
    this.timesInARound = timesInARound;
  }

  boolean needsReplicas() {
    return this == LEADER_KILL || this == COORDINATOR_KILL;
  }
}
