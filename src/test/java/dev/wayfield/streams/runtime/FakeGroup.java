package dev.wayfield.streams.runtime;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.assignment.ApplicationState;
import org.apache.kafka.streams.processor.assignment.AssignmentConfigs;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsState;
import org.apache.kafka.streams.processor.assignment.ProcessId;
import org.apache.kafka.streams.processor.assignment.TaskInfo;
import org.apache.kafka.streams.processor.assignment.TaskTopicPartition;
import org.apache.kafka.streams.state.HostInfo;

/** What an assignor is shown of a keeper, and of {@code partitions} intakes and planners. */
record FakeGroup(int partitions, int standbys, List<Member> members) implements ApplicationState {
  static final long ACCEPTABLE_LAG = 10_000;

  @Override
  public Map<ProcessId, KafkaStreamsState> kafkaStreamsStates(boolean withLags) {
    return members.stream().collect(toMap(Member::processId, member -> member));
  }

  @Override
  public AssignmentConfigs assignmentConfigs() {
    return new AssignmentConfigs(ACCEPTABLE_LAG, 2, standbys, 60_000L, List.of());
  }

  @Override
  public Map<TaskId, TaskInfo> allTasks() {
    Stream<TaskId> perPartition =
        IntStream.range(0, 2 * partitions).mapToObj(n -> new TaskId(1 + n % 2, n / 2));
    return Stream.concat(Stream.of(new TaskId(0, 0)), perPartition)
        .collect(toMap(id -> id, Task::new));
  }

  /**
   * @param threads the tasks that each runs
   * @param copies the tasks that it has caught up with
   * @param changelog the records of each task
   */
  record Member(ProcessId processId, List<Set<TaskId>> threads, Set<TaskId> copies, long changelog)
      implements KafkaStreamsState {
    private static final long RUNNING = -2;

    @Override
    public int numProcessingThreads() {
      return threads.size();
    }

    @Override
    public SortedSet<String> consumerClientIds() {
      return new TreeSet<>(IntStream.range(0, threads.size()).mapToObj(String::valueOf).toList());
    }

    @Override
    public SortedSet<TaskId> previousActiveTasks() {
      return threads.stream().flatMap(Set::stream).collect(toCollection(TreeSet::new));
    }

    @Override
    public SortedSet<TaskId> previousStandbyTasks() {
      return new TreeSet<>(copies);
    }

    @Override
    public long lagFor(TaskId task) {
      if (previousActiveTasks().contains(task)) {
        return RUNNING;
      }
      return copies.contains(task) ? 0 : changelog;
    }

    @Override
    public SortedSet<TaskId> prevTasksByLag(String thread) {
      return new TreeSet<>(threads.get(Integer.parseInt(thread)));
    }

    @Override
    public Map<TaskId, Long> statefulTasksToLagSums() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Optional<HostInfo> hostInfo() {
      return Optional.empty();
    }

    @Override
    public Map<String, String> clientTags() {
      return Map.of();
    }

    @Override
    public Optional<String> rackId() {
      return Optional.empty();
    }
  }

  private record Task(TaskId id) implements TaskInfo {
    @Override
    public boolean isStateful() {
      return true;
    }

    @Override
    public Set<String> stateStoreNames() {
      return Set.of("store");
    }

    @Override
    public Set<TaskTopicPartition> topicPartitions() {
      return Set.of(new Changelog(new TopicPartition("log-" + id.subtopology(), id.partition())));
    }
  }

  private record Changelog(TopicPartition topicPartition) implements TaskTopicPartition {
    @Override
    public boolean isSource() {
      return false;
    }

    @Override
    public boolean isChangelog() {
      return true;
    }

    @Override
    public Optional<Set<String>> rackIds() {
      return Optional.empty();
    }
  }
}
