package dev.wayfield.tools.web.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.fleet.StoredMembers;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.Recordings;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is worked out from a recording must be what its coordinator stored. */
class RecordedFleetsTest {
  private static final int SIDE = 6;

  @Test
  void agreesWithThePlannersStoreAfterEveryEntry(@TempDir Path folder) throws IOException {
    Set<Object> met = new HashSet<>();
    for (int seed = 0; seed < 8; seed++) {
      List<RecordedStep> steps = new UnrulyFleet(seed).run();
      // Odd seeds start from a checkpoint.
      int first = seed % 2 * steps.size() / 2;
      var store = new MemoryStore();
      var planner = new Planner(store);
      steps.subList(0, first).forEach(step -> planner.apply(step.getEntry()));
      Path file = Recordings.write(steps, first, Planner.REVISION, folder.resolve(seed + ".avro"));
      try (Recording recording = Recording.open(file)) {
        var tracker = new FleetTracker();
        var fleets = new RecordedFleets(recording, planner.open(), tracker);
        for (RecordedStep step : recording.steps()) {
          planner.apply(step.getEntry());
          fleets.apply(step, recording.time());
          tracker.setKnownUntil(recording.time());
          List<MemberState> shown =
              tracker.snapshot("m", recording.time()).members().values().stream()
                  .map(MemberMarker::member)
                  .toList();
          List<String> stored =
              describe(
                  StoredMembers.in(new BufferedStore(store).load()).stream().map(MemberState::of));
          List<String> derived = describe(shown.stream());
          assertThat(derived).hasSameSizeAs(stored);
          for (int i = 0; i < stored.size(); i++) {
            assertThat(derived.get(i))
                .as("seed %d, entry %d", seed, step.getOffset())
                .isEqualTo(stored.get(i));
          }
          shown.forEach(member -> met.addAll(List.of(member.activity(), member.kept().isEmpty())));
        }
      }
    }
    assertThat(met)
        .containsAll(EnumSet.complementOf(EnumSet.of(MemberActivity.STALLED)))
        .contains(false);
  }

  private static List<String> describe(Stream<MemberState> members) {
    return members
        .map(
            member ->
                Arrays.asList(
                        member.name(),
                        member.grant().stream().map(RecordedFleetsTest::cell).toList(),
                        member.kept().stream().map(RecordedFleetsTest::cell).sorted().toList(),
                        member.traits(),
                        member.halted(),
                        member.activity() == MemberActivity.MOVING ? member.movedAt() : null,
                        member.positionTime(),
                        member.notice())
                    .toString())
        .sorted()
        .toList();
  }

  private static String cell(Place place) {
    return place.getX().intValue() + ":" + place.getY().intValue();
  }

  /** Robots that act on old grants, stray, halt, change their size and leave, among closures. */
  private static final class UnrulyFleet {
    private final Random random;
    private final List<RecordedStep> steps = new ArrayList<>();
    private final Map<String, List<NextStep>> grants = new HashMap<>();
    private final LocalRun run;
    private long now = 1_000_000;

    UnrulyFleet(int seed) {
      random = new Random(seed);
      run = new LocalRun(this::hear, new Planner(new MemoryStore()).settings(), entry -> {});
      run.afterEachEntry(
          (entry, answers) -> steps.add(Replay.asRecorded(0, steps.size(), entry, answers)));
    }

    List<RecordedStep> run() {
      send(
          "'type':'map-change','define':{'grid':{'moves':'FOUR','rows':['......','.@@.@.','......','.@.@@.','......','@@.@@@']}},"
              + "'profiles':[{'name':'wide','radius':0.4},{'name':'slim'}]");
      for (int i = 0; i < 300; i++) {
        now += random.nextInt(400);
        act("r" + random.nextInt(6), random.nextInt(40));
      }
      return steps;
    }

    private void act(String agent, int choice) {
      String position = "'type':'position','coordinated':true,'agent':'" + agent + "','at':";
      String trip = "'type':'request','follow':true,'agent':'" + agent + "',";
      List<NextStep> told = grants.getOrDefault(agent, List.of());
      if (choice < 6) {
        send(
            trip
                + "'coordinated':true,'lookahead':%d,'radius':%s,'to':%s%s"
                    .formatted(
                        random.nextInt(5),
                        pick("0", "0", "0.3", "-1"),
                        anyPlace(),
                        pick("", "", ",'profile':'wide'", ",'profile':'unknown'")));
      } else if (choice < 9) {
        send(
            "'type':'map-change','edits':[{'op':'BLOCK','name':'c%d','ttlMs':3000,'area':{'places':[%s]}}]"
                .formatted(choice, anyPlace()));
      } else if (choice == 9) {
        send(
            pick("'type':'request','cancel':true", "'type':'position','gone':true")
                + ",'agent':'"
                + agent
                + "'");
      } else if (choice == 10 || told.isEmpty()) {
        send(position + anyPlace() + pick("", ",'profile':'slim'"));
      } else {
        NextStep grant = told.get(Math.max(0, told.size() - (choice < 17 ? 2 : 1)));
        List<Place> ahead = grant.getAhead();
        Place to = ahead.isEmpty() ? grant.getFrom() : ahead.get(random.nextInt(ahead.size()));
        send(position + place(to.getX(), to.getY()) + (choice > 36 ? ",'halted':true" : ""));
      }
    }

    private void hear(EventRecord event) {
      if (event instanceof NextStep step && step.getGrant()) {
        grants.computeIfAbsent(step.getAgent(), agent -> new ArrayList<>()).add(step);
      }
    }

    private void send(String fields) {
      String map = fields.contains("cancel") || fields.contains("gone") ? "" : "'map':'m',";
      run.accept(EventJson.parse(("{'time':" + now + "," + map + fields + "}").replace('\'', '"')));
    }

    private String anyPlace() {
      return place(random.nextInt(SIDE), random.nextInt(SIDE));
    }

    private static String place(double x, double y) {
      return "{'x':" + x + ",'y':" + y + "}";
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}
