package dev.wayfield.cli.routes;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.formats.FleetInstance;
import dev.wayfield.routing.fleet.guidance.Guidance;
import dev.wayfield.tools.lockstep.IllegalStepException;
import dev.wayfield.tools.lockstep.LockStepRun;
import dev.wayfield.tools.lockstep.PlannerPolicy;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "fleet",
    header = "Run the fleet planner on a benchmark instance.",
    description = {
      "All agents step at once, to one of four neighbours. One that reaches its goal gets the next."
          + " Every step is checked, and the command exits with 1 if two agents collide or swap."
    },
    footerHeading = "%nExample:%n",
    footer = "  wayfield fleet hall.map --agents hall.agents --tasks hall.tasks --steps 1000")
public final class FleetCommand extends AbstractCommand {
  @Parameters(index = "0", paramLabel = "MAP", description = "The map file, a grid.")
  private Path mapFile = Path.of("");

  @Option(
      names = "--agents",
      paramLabel = "FILE",
      required = true,
      description = "A count, then each agent's cell on a line, as row * width + column.")
  private Path agentsFile = Path.of("");

  @Option(
      names = "--tasks",
      paramLabel = "FILE",
      required = true,
      description = "The goals, in the same form. The agents take them in turn.")
  private Path tasksFile = Path.of("");

  @Option(
      names = "--steps",
      paramLabel = "N",
      required = true,
      description = "How many steps to run.")
  private int steps;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write every agent's cell, at the start and after each step.")
  private @Nullable Path traceFile;

  @Option(names = "--json", description = "Print the figures as one JSON object.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    CommandException.requireAtLeast("--steps", steps, 1);
    OutputFiles.check("--trace", traceFile, mapFile, agentsFile, tasksFile);
    FleetInstance instance = FleetInstance.read(mapFile, agentsFile, tasksFile);
    var run = new LockStepRun(instance, new PlannerPolicy(instance.grid(), Guidance.forHeap()));
    try (Writer trace = traceFile == null ? null : Files.newBufferedWriter(traceFile);
        var progress = new ProgressDisplay(console(), "Stepping", steps)) {
      write(run, trace);
      for (int step = 0; step < steps; step++) {
        run.step();
        write(run, trace);
        progress.step();
      }
    } catch (IllegalStepException e) {
      throw new CommandException(
          ExitStatus.NEGATIVE, e.getMessage() + "; please report this fault", e);
    }
    print(run, instance.starts().length);
    return ExitStatus.DONE;
  }

  private static void write(LockStepRun run, @Nullable Writer trace) throws IOException {
    if (trace != null) {
      trace.write(
          run.cells().mapToObj(Integer::toString).collect(Collectors.joining(" ", "", "\n")));
    }
  }

  private void print(LockStepRun run, int agents) {
    if (json) {
      out()
          .println(
              JsonNodeFactory.instance
                  .objectNode()
                  .put("tasks", run.tasks())
                  .put("steps", steps)
                  .put("agents", agents)
                  .put("longestTask", run.longestTask())
                  .put("meanMillis", run.meanMillis())
                  .put("worstMillis", run.worstMillis()));
    } else {
      out()
          .printf(
              "agents %,d, steps %,d, tasks finished %,d (%.2f a step)%n",
              agents, steps, run.tasks(), (double) run.tasks() / steps);
      out().printf("steps of the longest task: %,d%n", run.longestTask());
      out()
          .printf(
              "time for a step: mean %.1f ms, worst %.1f ms%n",
              run.meanMillis(), run.worstMillis());
    }
  }
}
