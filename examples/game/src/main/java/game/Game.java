package game;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Area;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Edit;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.local.LocalPlanner;
import game.Actor.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** The game loop: it tells the planner what happens, and moves each character as it answers. */
final class Game {
  static final String MAP = "town";

  private static final Duration TICK = Duration.ofMillis(100);

  /** Each door is shut for a third of this many ticks, and the doors take turns. */
  private static final int DOOR_CYCLE = 150;

  private final LocalPlanner planner;
  private final Level level;
  private final boolean hideDoors;
  private final Map<String, Actor> actors = new LinkedHashMap<>();
  private final Random random = new Random(1);
  private int tick;
  private int doorMoves;
  private int pushes;

  /** With {@code hideDoors} the planner is not told when a door shuts, as in a game with a bug. */
  Game(LocalPlanner planner, Level level, boolean hideDoors) {
    this.planner = planner;
    this.level = level;
    this.hideDoors = hideDoors;

    List<Cell> free = new ArrayList<>(level.floor);
    Collections.shuffle(free, random);
    spawn("player", Role.PLAYER, free.remove(0));
    for (int i = 1; i <= 400; i++) {
      spawn("villager-" + i, Role.VILLAGER, free.remove(0));
    }
    for (int i = 1; i <= 40; i++) {
      spawn("porter-" + i, Role.PORTER, free.remove(0));
    }
    for (int i = 1; i <= 60; i++) {
      spawn("wolf-" + i, Role.WOLF, free.remove(0));
    }
  }

  void tick() {
    moveDoors();
    // The answers to the last tick's positions, and what the doors have just changed.
    planner.poll().nextSteps().forEach(this::onAnswer);
    actors.values().forEach(this::move);
    planner.advance(TICK);
    tick++;
  }

  private void spawn(String name, Role role, Cell cell) {
    var actor = new Actor(name, role, cell);
    actors.put(name, actor);
    planner.sendPosition(name, MAP, cell.place());
    if (role == Role.WOLF) {
      planner.follow(tripOf(actor).setChase("player").build());
    } else {
      startErrand(actor);
    }
  }

  /** The places are named objects of the Tiled map. All who head for one share its table. */
  private void startErrand(Actor actor) {
    List<String> places = new ArrayList<>(level.places.keySet());
    places.remove(actor.destination);
    actor.destination = places.get(random.nextInt(places.size()));
    planner.follow(
        tripOf(actor).setGoal(actor.destination).setCoordinated(actor.role == Role.PORTER).build());
  }

  private static RouteRequest.Builder tripOf(Actor actor) {
    return RouteRequest.newBuilder()
        .setAgent(actor.name)
        .setMap(MAP)
        .setAnswer(AnswerKind.NEXT_STEP);
  }

  /** A door is a solid, named object of the Tiled map, so an edit needs only its name. */
  private void moveDoors() {
    int phase = tick;
    for (String door : level.doors.keySet()) {
      phase += 37;
      boolean open = phase % DOOR_CYCLE >= DOOR_CYCLE / 3;
      if (open != level.isOpen(door) && !isOccupied(level.doors.get(door))) {
        level.setOpen(door, open);
        doorMoves++;
        if (open || !hideDoors) {
          Area doorway = Area.newBuilder().setName(door).build();
          planner.edit(
              MAP, Edit.newBuilder().setOp(open ? Op.OPEN : Op.BLOCK).setArea(doorway).build());
        }
      }
    }
  }

  private boolean isOccupied(Set<Cell> doorway) {
    return actors.values().stream().anyMatch(actor -> doorway.contains(actor.cell));
  }

  private void onAnswer(NextStep step) {
    Actor actor = actors.get(step.getAgent());
    if (step.getCause() == Cause.MAP_CHANGE) {
      pushes++;
    }
    if (actor.role == Role.PORTER && !step.getGrant()) {
      return; // Only a grant lets a member of a fleet move.
    }
    Cell next = step.getNext() == null ? null : Cell.of(step.getNext());
    actor.grantCut |= actor.role == Role.PORTER && actor.next != null && !actor.next.equals(next);
    actor.next = next;
    // A chase goes on after ARRIVED, but any other trip has ended.
    if (step.getStatus() == Status.ARRIVED && actor.role != Role.WOLF) {
      startErrand(actor);
    }
  }

  private void move(Actor actor) {
    if (actor.grantCut) {
      handGrantBack(actor);
    } else if (actor.next != null && (actor.role != Role.PLAYER || tick % 2 == 0)) {
      actor.cell = actor.next;
      actor.next = null;
      planner.sendPosition(actor.name, MAP, actor.cell.place());
    }
  }

  /** A member whose grant is cut halts and resumes, or the rest of that grant would stay held. */
  private void handGrantBack(Actor porter) {
    porter.grantCut = false;
    porter.next = null;
    planner.send(
        AgentPosition.newBuilder()
            .setAgent(porter.name)
            .setMap(MAP)
            .setAt(porter.cell.place())
            .setHalted(true)
            .build());
    planner.sendPosition(porter.name, MAP, porter.cell.place());
  }

  Collection<Actor> actors() {
    return actors.values();
  }

  Actor player() {
    return actors.get("player");
  }

  int doorMoves() {
    return doorMoves;
  }

  /** How many answers came unasked, because a door had moved. */
  int pushes() {
    return pushes;
  }
}
