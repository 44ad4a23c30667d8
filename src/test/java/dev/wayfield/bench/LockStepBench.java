package dev.wayfield.bench;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.formats.FleetInstance;
import dev.wayfield.routing.fleet.guidance.Guidance;
import dev.wayfield.tools.lockstep.LockStepRun;
import dev.wayfield.tools.lockstep.PlainPibt;
import dev.wayfield.tools.lockstep.PlannerPolicy;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The fleet planner against plain PIBT, on the instances in the folder that the property {@code
 * instances} names. Times are the thread's own, with all tables.
 */
final class LockStepBench {
  private static final int STEPS = 1000;

  private record Result(long tasks, int longestTask, double millis) {}

  private LockStepBench() {}

  static void print(Pattern names) {
    BenchFigures.table(
        "Fleets in lock step",
        "instance",
        "tasks",
        "longest task",
        "ms a step",
        "plain PIBT: tasks",
        "ms a step",
        "tasks ×",
        "time ×");
    File folder = new File(System.getProperty("instances", "."));
    Arrays.stream(requireNonNullElse(folder.list(), new String[0]))
        .filter(file -> file.endsWith(".agents"))
        .map(file -> file.substring(0, file.lastIndexOf('.')))
        .filter(names.asPredicate())
        .sorted()
        .forEach(name -> measure(folder.toPath(), name));
  }

  private static void measure(Path folder, String name) {
    FleetInstance instance =
        FleetInstance.read(
            folder.resolve(name + ".map"),
            folder.resolve(name + ".agents"),
            folder.resolve(name + ".tasks"));
    Result ours = run(instance, new PlannerPolicy(instance.grid(), Guidance.forHeap()));
    Result plain = run(instance, new PlainPibt(instance.grid()));
    BenchFigures.row(
        name,
        ours.tasks,
        ours.longestTask,
        ours.millis,
        plain.tasks,
        plain.millis,
        (double) ours.tasks / (double) plain.tasks,
        ours.millis / plain.millis);
  }

  private static Result run(FleetInstance instance, LockStepRun.Policy policy) {
    var run = new LockStepRun(instance, policy);
    double micros =
        BenchFigures.processorMicros(() -> IntStream.range(0, STEPS).forEach(step -> run.step()));
    return new Result(run.tasks(), run.longestTask(), micros / 1e3 / STEPS);
  }
}
