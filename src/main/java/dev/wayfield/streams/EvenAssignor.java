package dev.wayfield.streams;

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
 * Public only because Streams makes it.
 *
 * <p>Streams picks the thread within an instance, by count alone, and a thread keeps what it has.
 * Its own assignor may take all that one thread has and nothing from the next, which then passes on
 * its planners and keeps its intakes. This one takes from each thread in turn.
 */
public final class EvenAssignor implements TaskAssignor {
  @Override
  public TaskAssignment assign(ApplicationState application) {
    List<Instance> instances =
        new TreeMap<>(application.kafkaStreamsStates(true))
            .values().stream().map(Instance::new).toList();
    SortedMap<TaskId, Instance> homes = new TreeMap<>();
    // The planners are the last sub-topology, and have the first choice.
    new TreeMap<>(
            application.allTasks().keySet().stream()
                .sorted()
                .collect(groupingBy(TaskId::subtopology)))
        .descendingMap()
        .values()
        .forEach(kind -> spread(kind, instances, homes));
    return new TaskAssignment(handOver(application, instances, homes).values());
  }

  /** Finds a home for each task of one sub-topology. */
  private static void spread(
      List<TaskId> kind, List<Instance> instances, Map<TaskId, Instance> homes) {
    instances.forEach(instance -> instance.turnTo(kind));
    for (int given = 0; given < kind.size(); given++) {
      Collections.min(instances, Instance.NEXT_TO_GET_ONE).makeRoom();
    }
    record Offer(TaskId task, Instance instance) {}
    List<Offer> offers = new ArrayList<>();
    instances.forEach(
        instance -> instance.running.forEach(task -> offers.add(new Offer(task, instance))));
    // What cannot stay goes where there is least to restore.
    kind.stream()
        .flatMap(task -> instances.stream().map(instance -> new Offer(task, instance)))
        .sorted(comparingLong(offer -> offer.instance.lag(offer.task)))
        .forEachOrdered(offers::add);
    for (Offer offer : offers) {
      if (offer.instance.room > 0 && homes.putIfAbsent(offer.task, offer.instance) == null) {
        offer.instance.room--;
      }
    }
  }

  /** A task whose home has too much to restore runs on where its state is, while a copy is made. */
  private static Map<ProcessId, KafkaStreamsAssignment> handOver(
      ApplicationState application, List<Instance> instances, SortedMap<TaskId, Instance> homes) {
    AssignmentConfigs configs = application.assignmentConfigs();
    SortedMap<TaskId, Instance> delayed = new TreeMap<>();
    homes.forEach(
        (task, home) -> {
          Instance readiest = Collections.min(instances, comparingLong(any -> any.lag(task)));
          long lag = home.lag(task);
          boolean waits = lag > configs.acceptableRecoveryLag() && lag > readiest.lag(task);
          (waits ? readiest : home).assignment.assignTask(new AssignedTask(task, ACTIVE));
          if (waits) {
            delayed.put(task, home);
          }
        });
    Map<ProcessId, KafkaStreamsAssignment> assignments = new HashMap<>();
    instances.forEach(instance -> assignments.put(instance.state.processId(), instance.assignment));
    TaskAssignmentUtils.defaultStandbyTaskAssignment(application, assignments);

    Instant nextLook = Instant.now().plusMillis(configs.probingRebalanceIntervalMs());
    for (TaskId task : delayed.keySet().stream().limit(configs.maxWarmupReplicas()).toList()) {
      Instance home = requireNonNull(delayed.get(task));
      home.assignment.assignTask(new AssignedTask(task, STANDBY));
      assignments.put(home.state.processId(), home.assignment.withFollowupRebalance(nextLook));
    }
    return assignments;
  }

  private static final class Instance {
    static final Comparator<Instance> NEXT_TO_GET_ONE =
        comparingDouble((Instance instance) -> instance.perThread(instance.room + 1))
            .thenComparingDouble(instance -> instance.perThread(instance.total + 1))
            .thenComparing(instance -> instance.room >= instance.running.size());

    final KafkaStreamsState state;
    final KafkaStreamsAssignment assignment;

    /** The tasks of the present kind that it runs: each thread's first, then each one's second. */
    List<TaskId> running = List.of();

    /** How many more of the present kind it is to get. */
    int room;

    int total;

    Instance(KafkaStreamsState state) {
      this.state = state;
      assignment = KafkaStreamsAssignment.of(state.processId(), Set.of());
    }

    void turnTo(List<TaskId> kind) {
      List<TaskId> active =
          state.previousActiveTasks().stream().filter(Set.copyOf(kind)::contains).toList();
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

    void makeRoom() {
      room++;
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
