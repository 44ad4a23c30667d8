package dev.wayfield.streams.runtime;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask.Type.ACTIVE;
import static org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask.Type.STANDBY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.streams.runtime.FakeGroup.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.TaskId;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment;
import org.apache.kafka.streams.processor.assignment.KafkaStreamsAssignment.AssignedTask;
import org.apache.kafka.streams.processor.assignment.ProcessId;
import org.apache.kafka.streams.processor.assignment.TaskAssignmentUtils;
import org.apache.kafka.streams.processor.assignment.TaskAssignor.AssignmentError;
import org.junit.jupiter.api.Test;

class EvenAssignorTest {
  private static final long LARGE = 10 * FakeGroup.ACCEPTABLE_LAG;
  private static final int PLANNER = 2;

  private static Member member(int id, long changelog, String... threads) {
    return new Member(
        new ProcessId(new UUID(0, id)),
        Stream.of(threads).map(EvenAssignorTest::tasks).toList(),
        Set.of(),
        changelog);
  }

  private static Set<TaskId> tasks(String ids) {
    return Stream.of(ids.split(" "))
        .filter(id -> !id.isEmpty())
        .map(TaskId::parse)
        .collect(toSet());
  }

  private static Map<ProcessId, KafkaStreamsAssignment> assign(FakeGroup group) {
    var all = new EvenAssignor().assign(group);
    assertThat(TaskAssignmentUtils.validateTaskAssignment(group, all))
        .isEqualTo(AssignmentError.NONE);
    assertThat(all.assignment().stream().flatMap(one -> of(ACTIVE, one).stream()))
        .containsExactlyInAnyOrderElementsOf(group.allTasks().keySet());
    return all.assignment().stream().collect(toMap(KafkaStreamsAssignment::processId, one -> one));
  }

  private static Set<TaskId> of(AssignedTask.Type type, KafkaStreamsAssignment assignment) {
    return assignment.tasks().values().stream()
        .filter(task -> task.type() == type)
        .map(AssignedTask::id)
        .collect(toSet());
  }

  @Test
  void aNewcomerTakesFromEveryThread() {
    Member old = member(1, 0, "1_0 1_1 2_0 2_1", "0_0 1_2 1_3 2_2 2_3");
    var assigned = assign(new FakeGroup(4, 0, List.of(old, member(2, 0, "", ""))));
    assertThat(of(ACTIVE, assigned.get(old.processId()))).isEqualTo(tasks("0_0 1_0 2_0 1_2 2_2"));
  }

  @Test
  void aLargeStateIsCopiedBeforeItsTaskMoves() {
    Member fresh = member(2, LARGE, "");
    var group = new FakeGroup(2, 0, List.of(member(1, LARGE, "0_0 1_0 1_1 2_0 2_1"), fresh));
    KafkaStreamsAssignment waiting = assign(group).get(fresh.processId());
    assertThat(of(ACTIVE, waiting)).isEmpty();
    assertThat(of(STANDBY, waiting)).isEqualTo(tasks("1_1 2_1"));
    assertThat(waiting.followupRebalanceDeadline()).isPresent();
  }

  @Test
  void aLostInstancesTasksGoToTheirStandbys() {
    Member first = member(1, LARGE, "1_0 2_0");
    Member second = member(2, LARGE, "1_1 2_1");
    second = new Member(second.processId(), second.threads(), tasks("0_0 1_2 2_2"), LARGE);
    var assigned = assign(new FakeGroup(3, 1, List.of(first, second)));
    assertThat(of(ACTIVE, assigned.get(second.processId()))).containsAll(second.copies());
    assertThat(of(STANDBY, assigned.get(first.processId()))).containsAll(second.copies());
  }

  @Test
  void anyGroupSettlesWithItsPlannersSpreadByThreads() {
    for (long seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      FakeGroup group = randomGroup(random);
      for (int round = 0; round < 60 && !next(group).equals(group); round++) {
        group = next(group);
      }
      assertThat(next(group)).as("seed %d", seed).isEqualTo(group);
      assertThat(assign(group).values())
          .as("seed %d", seed)
          .allMatch(one -> one.followupRebalanceDeadline().isEmpty());
      int threads = group.members().stream().mapToInt(Member::numProcessingThreads).sum();
      int most = (group.partitions() + threads - 1) / threads;
      for (Member member : group.members()) {
        assertThat(member.previousActiveTasks())
            .filteredOn(task -> task.subtopology() == PLANNER)
            .as("seed %d", seed)
            .hasSizeBetween(
                group.partitions() / threads * member.threads().size(),
                most * member.threads().size());
      }
    }
  }

  private static FakeGroup randomGroup(Random random) {
    long changelog = random.nextBoolean() ? 0 : LARGE;
    List<Member> members = new ArrayList<>();
    for (int id = random.nextInt(4); id >= 0; id--) {
      var threads = Stream.<Set<TaskId>>generate(HashSet::new).limit(1 + random.nextInt(3));
      members.add(
          new Member(new ProcessId(new UUID(0, id)), threads.toList(), Set.of(), changelog));
    }
    var group = new FakeGroup(1 + random.nextInt(12), random.nextInt(2), members);
    for (TaskId task : group.allTasks().keySet().stream().sorted().toList()) {
      List<Set<TaskId>> threads = members.get(random.nextInt(members.size())).threads();
      threads.get(random.nextInt(threads.size())).add(task);
    }
    return group;
  }

  /** The group once each member runs what it was given, and its copies have caught up. */
  private static FakeGroup next(FakeGroup group) {
    var assigned = assign(group);
    List<Member> members = new ArrayList<>();
    for (Member member : group.members()) {
      KafkaStreamsAssignment given = assigned.get(member.processId());
      List<Set<TaskId>> threads = new ArrayList<>();
      member.threads().forEach(thread -> threads.add(new HashSet<>()));
      for (TaskId task : of(ACTIVE, given).stream().sorted().toList()) {
        threads.get(0).add(task);
        Collections.rotate(threads, 1);
      }
      members.add(new Member(member.processId(), threads, of(STANDBY, given), member.changelog()));
    }
    return new FakeGroup(group.partitions(), group.standbys(), members);
  }
}
