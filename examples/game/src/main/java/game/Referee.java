package game;

import game.Actor.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges the game by where the characters stand. It believes nothing that the planner says. */
final class Referee {
  /** Something that must never happen. */
  static final class Foul extends RuntimeException {
    private static final long serialVersionUID = 1;

    Foul(String message) {
      super(message);
    }
  }

  private final Game game;
  private final Level level;
  private final Map<Actor, Cell> lastCells = new HashMap<>();
  private final Map<Actor, String> lastFinished = new HashMap<>();
  private final Set<Actor> succeeded = new HashSet<>();

  private int tick;
  private int steps;
  private int errands;
  private int lastCatch;

  Referee(Game game, Level level) {
    this.game = game;
    this.level = level;
    game.actors().forEach(actor -> lastCells.put(actor, actor.cell));
  }

  void afterTick() {
    tick++;
    Map<Cell, Actor> porters = new HashMap<>();
    for (Actor actor : game.actors()) {
      Cell from = lastCells.put(actor, actor.cell);
      if (!from.equals(actor.cell)) {
        checkStep(actor, from, actor.cell);
      }
      if (actor.role == Role.PORTER) {
        // It holds both ends of its step, so two cannot swap either.
        checkAlone(actor, porters.put(from, actor));
        checkAlone(actor, porters.put(actor.cell, actor));
      }
      noteSuccess(actor);
    }
  }

  private void checkStep(Actor actor, Cell from, Cell to) {
    steps++;
    if (Math.abs(to.x() - from.x()) > 1 || Math.abs(to.y() - from.y()) > 1) {
      throw foul(actor, "jumps from " + from + " to " + to);
    } else if (!level.isOpen(to)) {
      throw foul(actor, "walks into a wall or a shut door at " + to);
    } else if (!level.isOpen(new Cell(from.x(), to.y()))
        || !level.isOpen(new Cell(to.x(), from.y()))) {
      throw foul(actor, "cuts a corner from " + from + " to " + to);
    }
  }

  private void checkAlone(Actor porter, @Nullable Actor other) {
    if (other != null && other != porter) {
      throw foul(porter, "runs into " + other.name + " at " + porter.cell);
    }
  }

  private void noteSuccess(Actor actor) {
    if (actor.role == Role.WOLF) {
      if (actor.cell.equals(game.player().cell) && succeeded.add(actor)) {
        lastCatch = tick;
      }
    } else if (level.places.get(actor.destination).contains(actor.cell)
        && !actor.destination.equals(lastFinished.put(actor, actor.destination))) {
      errands++;
      succeeded.add(actor);
    }
  }

  private Foul foul(Actor actor, String what) {
    return new Foul("tick " + tick + ": " + actor.name + " " + what);
  }

  void afterGame() {
    for (Actor actor : game.actors()) {
      if (!succeeded.contains(actor)) {
        throw foul(
            actor,
            actor.role == Role.WOLF ? "has never caught the player" : "has finished no errand");
      }
    }
  }

  String score() {
    long wolves = succeeded.stream().filter(actor -> actor.role == Role.WOLF).count();
    return "%d steps, %d errands; %d wolves caught the player, the last at tick %d"
        .formatted(steps, errands, wolves, lastCatch);
  }
}
