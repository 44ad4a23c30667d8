package dev.wayfield.streams.runtime;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask.Type.ACTIVE;
import static org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask.Type.STANDBY;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.assignment.ApplicationState;
import org.apache.kafka.streams.processor.assignment.AssignmentConfigs;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsState;
import org.apache.kafka.streams.processor.assignment.ProcessId;
import org.apache.kafka.streams.processor.assignment.TaskAssignmentUtils;
import org.apache.kafka.streams.processor.assignment.TaskAssignor;

/**
 * Gives each instance its share of the planners and of the intakes, and moves as few as it can.
 * Public only because Streams instantiates it.
 *
 * <p>Within an instance, Streams balances threads by their number of tasks alone. Its own assignor
 * may move all tasks off one thread and none off the next. That thread then gives its planners to
 * the first, and is left with only intakes. This assignor takes tasks from each thread in turn.
 */
public final class EvenAssignor implements TaskAssignor {
  @Override
  public TaskAssignment assign(ApplicationState application) {
    List<Instance> instances =
        new TreeMap<>(application.kafkaStreamsStates(true))
            .values().stream().map(Instance::new).toList();
    SortedMap<TaskId, Instance> targets = new TreeMap<>();
    // The planners are the last sub-topology, and are placed first.
    new TreeMap<>(
            application.allTasks().keySet().stream()
                .sorted()
                .collect(groupingBy(TaskId::subtopology)))
        .descendingMap()
        .values()
        .forEach(tasks -> distribute(tasks, instances, targets));
    return new TaskAssignment(assignWithWarmups(application, instances, targets).values());
  }

  /** Picks the target instance for each task of one sub-topology. */
  private static void distribute(
      List<TaskId> tasks, List<Instance> instances, Map<TaskId, Instance> targets) {
    instances.forEach(instance -> instance.startSubtopology(tasks));
    for (int given = 0; given < tasks.size(); given++) {
      Collections.min(instances, Instance.LEAST_LOADED_FIRST).addQuota();
    }
    record Candidate(TaskId task, Instance instance) {}
    List<Candidate> candidates = new ArrayList<>();
    instances.forEach(
        instance ->
            instance.running.forEach(task -> candidates.add(new Candidate(task, instance))));
    // A task that must move goes to the instance with the least to restore.
    tasks.stream()
        .flatMap(task -> instances.stream().map(instance -> new Candidate(task, instance)))
        .sorted(comparingLong(candidate -> candidate.instance.lag(candidate.task)))
        .forEachOrdered(candidates::add);
    for (Candidate candidate : candidates) {
      if (candidate.instance.quota > 0
          && targets.putIfAbsent(candidate.task, candidate.instance) == null) {
        candidate.instance.quota--;
      }
    }
  }

  /**
   * If a task's target has too much to restore, the task runs where its state is while a standby
   * warms up on the target.
   */
  private static Map<ProcessId, KafkaStreamsAssignment> assignWithWarmups(
      ApplicationState application, List<Instance> instances, SortedMap<TaskId, Instance> targets) {
    AssignmentConfigs configs = application.assignmentConfigs();
    SortedMap<TaskId, Instance> delayed = new TreeMap<>();
    targets.forEach(
        (task, target) -> {
          Instance leastLagging = Collections.min(instances, comparingLong(any -> any.lag(task)));
          long lag = target.lag(task);
          boolean waits = lag > configs.acceptableRecoveryLag() && lag > leastLagging.lag(task);
          (waits ? leastLagging : target).assignment.assignTask(new AssignedTask(task, ACTIVE));
          if (waits) {
            delayed.put(task, target);
          }
        });
    Map<ProcessId, KafkaStreamsAssignment> assignments = new HashMap<>();
    instances.forEach(instance -> assignments.put(instance.state.processId(), instance.assignment));
    TaskAssignmentUtils.defaultStandbyTaskAssignment(application, assignments);

    Instant nextProbe = Instant.now().plusMillis(configs.probingRebalanceIntervalMs());
    for (TaskId task : delayed.keySet().stream().limit(configs.maxWarmupReplicas()).toList()) {
      Instance target = requireNonNull(delayed.get(task));
      target.assignment.assignTask(new AssignedTask(task, STANDBY));
      assignments.put(target.state.processId(), target.assignment.withFollowupRebalance(nextProbe));
    }
    return assignments;
  }

  private static final class Instance {
    static final Comparator<Instance> LEAST_LOADED_FIRST =
        comparingDouble((Instance instance) -> instance.perThread(instance.quota + 1))
            .thenComparingDouble(instance -> instance.perThread(instance.total + 1))
            .thenComparing(instance -> instance.quota >= instance.running.size());

    final KafkaStreamsState state;
    final KafkaStreamsAssignment assignment;

    /**
     * Its tasks of the current sub-topology: each thread's first, then each one's second, and so
     * on.
     */
    List<TaskId> running = List.of();

    /** How many more tasks of the current sub-topology it is to get. */
    int quota;

    int total;

    Instance(KafkaStreamsState state) {
      this.state = state;
      assignment = KafkaStreamsAssignment.of(state.processId(), Set.of());
    }

    void startSubtopology(List<TaskId> tasks) {
      List<TaskId> active =
          state.previousActiveTasks().stream().filter(Set.copyOf(tasks)::contains).toList();
      Map<TaskId, Integer> placeInThread = new HashMap<>();
      for (String thread : state.consumerClientIds()) {
        int place = 0;
        for (TaskId task : state.prevTasksByLag(thread)) {
          if (active.contains(task)) {
            placeInThread.put(task, place++);
          }
        }
      }
      running =
          active.stream()
              .sorted(comparingInt(task -> placeInThread.getOrDefault(task, 0)))
              .toList();
    }

    void addQuota() {
      quota++;
      total++;
    }

    /** The records that it would have to restore. Streams marks a running task with a negative. */
    long lag(TaskId task) {
      return state.lagFor(task);
    }

    private double perThread(int tasks) {
      return (double) tasks / state.numProcessingThreads();
    }
  }
}
