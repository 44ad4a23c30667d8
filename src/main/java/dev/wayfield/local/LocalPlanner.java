package dev.wayfield.local;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.CheckpointPiece;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.ReadOptionsParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Wayfield's engine inside your program, with no Kafka. It takes the service's events, and gives
 * the same answers.
 *
 * <pre>{@code
 * LocalPlanner planner = LocalPlanner.create();
 * planner.loadMap("level", Path.of("level.tmx"));
 * FullPath path = planner.route("level", at(1, 1), at(40, 17));
 *
 * planner.follow(request);
 * while (playing) {
 *   for (NextStep step : planner.poll().nextSteps()) {
 *     ... // move the character, and call sendPosition
 *   }
 *   planner.advance(Duration.ofMillis(50));
 * }
 * }</pre>
 *
 * <p><b>Threads.</b> Any thread may call any method, and the calls take turns. Each does all its
 * work before it returns, on the caller's thread. The planner starts no thread, and never calls
 * your code.
 *
 * <p><b>Answers.</b> An answer is either returned by the call that asked, or kept until {@link
 * #poll}. "No route" is an answer, with a status and a message. An event that the planner cannot
 * take throws {@link IllegalArgumentException}, and changes nothing. Events and answers are copied,
 * so you may change and reuse them.
 *
 * <p><b>Time.</b> The clock starts at 0, and only {@link #advance} and {@link #advanceTo} move it.
 * The same calls in the same order, with the same options, give the same answers.
 */
public final class LocalPlanner implements AutoCloseable {
  /** Starts the ids that the planner gives to requests and queries. */
  private static final String ID_PREFIX = "local:";

  private static final Duration LATEST = Duration.ofMillis(LocalRun.LATEST_TIME);

  private final LocalRun run;

  /** What the run has given out since the present call began. */
  private final List<EventRecord> output = new ArrayList<>();

  private List<EventRecord> unpolled = new ArrayList<>();

  /** The ids of calls that threw since their request had to wait. Nobody wants their answers. */
  private final Set<String> abandoned = new HashSet<>();

  /** Finer than the run's milliseconds, so that ticks of 1/60 s do not drift. */
  private Duration clock = Duration.ZERO;

  private long idCount;
  private @Nullable LocalRecording recording;
  private boolean closed;

  private LocalPlanner(LocalOptions options) {
    Limits limits = Limits.of(options.limits());
    Settings settings = limits.forPlanner().setTableBudgetBytes(options.tableBudgetBytes()).build();
    run = new LocalRun(output::add, limits, settings);
    run.afterEachEntry(this::record);
  }

  /** A planner with no maps, and the default options. */
  public static LocalPlanner create() {
    return create(LocalOptions.DEFAULTS);
  }

  public static LocalPlanner create(LocalOptions options) {
    return new LocalPlanner(options);
  }

  /** A place: a grid's column and row, or coordinates on any other map. */
  public static Place at(double x, double y) {
    return Places.at(x, y);
  }

  /** The place of a graph's node. */
  public static Place node(String id) {
    return Places.node(id);
  }

  /** Creates or replaces a map, from a file of any format, with the reader's default options. */
  public LoadedMap loadMap(String map, Path file) throws IOException {
    return loadMap(map, file, Map.of());
  }

  /**
   * Creates or replaces a map, from a file of any format. Other calls go on while it is read.
   *
   * @param options named as the command line's flags are, such as {@code Map.of("wall-layer",
   *     "Rocks")}. A path among them is relative to the file's folder.
   * @throws IOException if the file is missing or wrong. The message gives the line and a remedy.
   * @throws IllegalArgumentException if an option is wrong, or the map is refused
   */
  public LoadedMap loadMap(String map, Path file, Map<String, String> options) throws IOException {
    MapFile read;
    try {
      read = MapFiles.read(file, ReadOptionsParser.parse(options, file.resolveSibling("")));
    } catch (MapFormatException e) {
      throw new IOException(e.getMessage(), e);
    }
    change(defining(map, read.definition()));
    return new LoadedMap(read);
  }

  /**
   * Creates or replaces a map.
   *
   * @throws IllegalArgumentException if the map is refused
   */
  public MapStatus loadMap(String map, MapDefinition definition) {
    return change(RecordCopies.deepCopy(defining(map, definition)));
  }

  /**
   * Applies all these edits, or none. The trips that they affect get new answers.
   *
   * @throws IllegalArgumentException if the change is refused
   */
  public MapStatus edit(String map, Edit... edits) {
    return change(RecordCopies.deepCopy(changeOf(map).setEdits(Arrays.asList(edits)).build()));
  }

  /** The whole way between two places. Its status says whether there is one. */
  public FullPath route(String map, Place from, Place to) {
    return route(
        RouteRequest.newBuilder().setAgent("route").setMap(map).setFrom(from).setTo(to).build());
  }

  /**
   * Asks once for a whole route. The request's {@code id}, {@code follow} and {@code answer} are
   * set here.
   *
   * @throws IllegalArgumentException if it would have to wait, as for an agent with no position
   */
  public synchronized FullPath route(RouteRequest request) {
    RouteRequest once = asking(request);
    String id = newId();
    once.setId(id);
    once.setFollow(false);
    once.setAnswer(AnswerKind.FULL_PATH);
    return ask(
        once,
        id,
        FullPath.class,
        "a position or a map version; give it a 'from', or send the positions first");
  }

  /**
   * The cheapest cost from each source to each target: a row for each source, and null where there
   * is no route.
   */
  public QueryAnswer matrix(String map, List<Place> sources, List<Place> targets) {
    return query(Query.newBuilder().setMap(map).setSources(sources).setTargets(targets).build());
  }

  /**
   * Asks for a cost matrix, or for all that lies within a cost. The query's {@code id} is set here.
   *
   * @throws IllegalArgumentException if it would have to wait for its {@code minMapVersion}
   */
  public synchronized QueryAnswer query(Query query) {
    Query named = RecordCopies.deepCopy(query);
    String id = newId();
    named.setId(id);
    return ask(named, id, QueryAnswer.class, "a map version; send that change first");
  }

  /**
   * Starts a trip, in place of the agent's earlier one. {@code follow} is set here. The trip is
   * answered now, at each position, and whenever a change or a target's move affects it.
   */
  public synchronized void follow(RouteRequest request) {
    RouteRequest trip = asking(request);
    trip.setFollow(true);
    accept(trip);
    keepOutput();
  }

  /** Says where an agent is now. */
  public void sendPosition(String agent, String map, Place at) {
    send(Positions.of(agent, map, at, null, false));
  }

  /** Ends the agent's trip, if it has one. */
  public void cancelTrip(String agent) {
    send(
        RouteRequest.newBuilder().setAgent(requireNonNull(agent, "agent")).setCancel(true).build());
  }

  /** Ends the agent's trip, takes it out of its fleet, and forgets its position. */
  public void removeAgent(String agent) {
    send(Positions.of(agent, null, null, null, true));
  }

  /**
   * Takes any {@link MapChange}, {@link AgentPosition}, {@link RouteRequest} or {@link Query} as it
   * is, and keeps all its answers for {@link #poll}.
   *
   * @throws IllegalArgumentException where the service would refuse the change or write a dead
   *     letter, and for a {@code time} that is later than the clock
   */
  public synchronized void send(EventRecord event) {
    accept(RecordCopies.deepCopy(event));
    keepOutput();
  }

  /** Takes the answers that have been kept. They pile up until it is called. */
  public synchronized Answers poll() {
    var answers = new Answers(unpolled);
    unpolled = new ArrayList<>();
    return answers;
  }

  /** The clock, in milliseconds. */
  public synchronized long time() {
    return clock.toMillis();
  }

  /**
   * Moves the clock on. Overlays and requests expire as it passes their times, and fleets plan
   * their moves.
   */
  public synchronized void advance(Duration elapsed) {
    requireOpen();
    if (elapsed.isNegative() || elapsed.compareTo(LATEST.minus(clock)) > 0) {
      throw new IllegalArgumentException(
          "the clock cannot advance by %s; it runs forward, in milliseconds up to the year 9999"
              .formatted(elapsed));
    }
    clock = clock.plus(elapsed);
    run.sync(time());
    keepOutput();
  }

  /**
   * Advances the clock to a time, unless it is already later. To run on the wall clock, call this
   * first of all, with {@code System.currentTimeMillis()}.
   */
  public synchronized void advanceTo(long millis) {
    advance(millis > time() ? Duration.ofMillis(millis).minus(clock) : Duration.ZERO);
  }

  /**
   * Records the planner's present state and all that follows, for {@code wayfield explain} and
   * {@code wayfield replay}. It replaces the file if there is one.
   *
   * @throws IllegalStateException if it is recording already
   */
  public synchronized void startRecording(Path file) throws IOException {
    requireOpen();
    if (recording != null) {
      throw new IllegalStateException("the planner is recording already; call stopRecording first");
    }
    List<CheckpointPiece> start = run.checkpoint();
    recording = new LocalRecording(file, Files.newOutputStream(file), start);
  }

  /**
   * Completes the recording, if there is one.
   *
   * @throws IOException if some of it could not be written. The planner went on regardless.
   */
  public synchronized void stopRecording() throws IOException {
    LocalRecording ending = recording;
    recording = null;
    if (ending != null) {
      ending.close();
    }
  }

  /**
   * Completes the recording, and takes no more events. A planner that is not recording holds
   * nothing but memory, and needs no closing.
   *
   * @throws UncheckedIOException as {@link #stopRecording} does
   */
  @Override
  public synchronized void close() {
    closed = true;
    try {
      stopRecording();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private static MapChange.Builder changeOf(String map) {
    return MapChange.newBuilder().setMap(requireNonNull(map, "map"));
  }

  private static MapChange defining(String map, MapDefinition definition) {
    return changeOf(map).setDefine(requireNonNull(definition, "definition")).build();
  }

  private static RouteRequest asking(RouteRequest request) {
    if (request.getCancel()) {
      throw new IllegalArgumentException("a cancel gets no answer of its own; call cancelTrip");
    }
    return RecordCopies.deepCopy(request);
  }

  private String newId() {
    return ID_PREFIX + ++idCount;
  }

  private synchronized MapStatus change(MapChange change) {
    accept(change);
    MapStatus status = requireNonNull(take(MapStatus.class, any -> true));
    keepOutput();
    return status;
  }

  private <T extends EventRecord> T ask(
      EventRecord question, String id, Class<T> type, String awaited) {
    accept(question);
    T answer = take(type, candidate -> id.equals(requestOf(candidate)));
    keepOutput();
    if (answer == null) {
      abandoned.add(id);
      throw new IllegalArgumentException("the request would have to wait for " + awaited);
    }
    return answer;
  }

  /** Hands the run an event that no caller holds, and throws if that refuses it. */
  private void accept(EventRecord event) {
    requireOpen();
    LocalInputs.check(event, time());
    run.accept(event);
    DeadLetter letter = take(DeadLetter.class, any -> true);
    MapStatus refusal = take(MapStatus.class, status -> !status.getAccepted());
    if (letter != null || refusal != null) {
      keepOutput();
      throw LocalInputs.refused(
          event, letter != null ? letter.getReason() : requireNonNull(refusal).getMessage());
    }
  }

  /** Removes the first such answer from the output, and returns a copy. */
  private <T extends EventRecord> @Nullable T take(Class<T> type, Predicate<T> wanted) {
    for (int i = 0; i < output.size(); i++) {
      if (type.isInstance(output.get(i)) && wanted.test(type.cast(output.get(i)))) {
        return RecordCopies.deepCopy(type.cast(output.remove(i)));
      }
    }
    return null;
  }

  /** The answers are copied, since they share places with the trips. */
  private void keepOutput() {
    for (EventRecord answer : output) {
      if (!abandoned.remove(requestOf(answer))) {
        unpolled.add(RecordCopies.deepCopy(answer));
      }
    }
    output.clear();
  }

  private static @Nullable String requestOf(EventRecord answer) {
    if (answer instanceof QueryAnswer toQuery) {
      return toQuery.getRequest();
    }
    return answer instanceof FullPath path ? path.getRequest() : null;
  }

  private void record(JournalEntry entry, List<Answer> answers) {
    if (recording != null) {
      recording.write(entry, answers);
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the planner is closed");
    }
  }
}
