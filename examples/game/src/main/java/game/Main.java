package game;

import dev.wayfield.local.LocalPlanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Plays a minute of the game as fast as it can. It exits with 1 at the first foul. */
public final class Main {
  private static final Path TOWN = Path.of("town.tmx");
  private static final int TICKS = 600;

  private Main() {}

  public static void main(String[] args) throws IOException {
    List<String> flags = List.of(args);
    if (!List.of("--record", "--hide-doors").containsAll(flags)) {
      System.err.println("The flags are --record and --hide-doors.");
      System.exit(2);
    }

    try (LocalPlanner planner = LocalPlanner.create()) {
      if (flags.contains("--record")) {
        planner.startRecording(Path.of("game.avro"));
      }
      planner.loadMap(Game.MAP, TOWN).notes().forEach(System.err::println);
      var level = new Level(TOWN);
      play(new Game(planner, level, flags.contains("--hide-doors")), level);
    } catch (Referee.Foul foul) {
      System.out.println("foul at " + foul.getMessage());
      System.exit(1);
    }
  }

  private static void play(Game game, Level level) {
    var referee = new Referee(game, level);
    double[] millis = new double[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
      long start = System.nanoTime();
      game.tick();
      millis[tick] = (System.nanoTime() - start) / 1e6;
      referee.afterTick();
    }

    System.out.printf("%d characters and a player, %d ticks%n", game.actors().size() - 1, TICKS);
    System.out.printf(
        "doors moved %d times, which pushed %d answers%n", game.doorMoves(), game.pushes());
    System.out.println(referee.score());
    Arrays.sort(millis);
    System.out.printf(
        Locale.ROOT,
        "time per tick: median %.1f ms, 99th percentile %.1f ms, worst %.1f ms%n",
        millis[TICKS / 2],
        millis[TICKS * 99 / 100],
        millis[TICKS - 1]);
    referee.afterGame();
    System.out.println("no fouls");
  }
}
