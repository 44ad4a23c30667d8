package dev.wayfield.engine.keeper;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import dev.wayfield.map.edit.Layouts;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MapLimitsTest {
  private static final String WHOLE_MAP = "'area':{'box':{'x0':-1e9,'y0':-1e9,'x1':1e9,'y1':1e9}}";

  private final KeeperFixture rig = new KeeperFixture();

  /** Each limit, a value for it, and a change of any size by that limit's measure. */
  static Stream<Arguments> limits() {
    return Stream.of(
        sized(Limit.GRID_CELLS, 7, n -> grid("m", n, 1)),
        sized(Limit.GRAPH_NODES, 3, n -> graph(list(n, i -> "{'id':'n" + i + "'}"), "")),
        sized(
            Limit.GRAPH_EDGES,
            3,
            n -> graph("{'id':'a'}", list(n, i -> "{'from':'a','to':'a','cost':1}"))),
        sized(Limit.MESH_POLYGONS, 3, MapLimitsTest::fan),
        sized(
            Limit.MESH_POLYGONS,
            3,
            n ->
                change(
                    "'map':'m','define':{'walkable':{'maxPolygonSize':1,'outline':[{'x':0,'y':0},{'x':%d,'y':0},{'x':%<d,'y':1},{'x':0,'y':1}]}}",
                    n)),
        sized(
            Limit.WALKABLE_CORNERS,
            5,
            n -> change("'map':'m','define':{'walkable':{'outline':[%s]}}", parabola(n))),
        sized(Limit.EDITS, 3, n -> ringWith(n, i -> "{'op':'LIFT','name':'x'}")),
        sized(
            Limit.EDITED_PLACES,
            5,
            n -> ringWith(n, i -> "{'op':'BLOCK','area':{'places':[{'x':0,'y':0}]}}")),
        sized(
            Limit.OVERLAYS,
            3,
            n -> ringWith(n, i -> "{'op':'GOAL','name':'g" + i + "'," + WHOLE_MAP + "}")),
        sized(Limit.OVERLAY_DEPTH, 3, n -> ringWith(n, MapLimitsTest::wholeMapClosure)),
        sized(Limit.NAME_LENGTH, 9, n -> grid("m".repeat(n), 1, 1)),
        sized(Limit.NAME_LENGTH, 9, n -> graph("{'id':'" + "n".repeat(n) + "'}", "")),
        sized(
            Limit.NAME_LENGTH,
            9,
            n -> change("'map':'m'," + RING + "," + closure("c".repeat(n), 0))),
        sized(Limit.CHANGE_BYTES, 65_536, n -> grid("m", n - bytesBesideCells(), 1)));
  }

  @ParameterizedTest(name = "{0} {index}")
  @MethodSource("limits")
  void takesAChangeAtTheLimitAndRefusesOnePastIt(
      Limit limit, int value, IntFunction<MapChange> ofSize) {
    set(limit, value);
    assertRefused(ofSize.apply(value + 1), limit);
    assertThat(rig.storedKeys()).containsExactly("partitioning");
    assertAccepted(ofSize.apply(value));
  }

  @Test
  void allMapsTogetherHaveALimitAndRemovingOneMakesRoom() {
    set(Limit.ALL_MAPS_BYTES, 2 * MapMemoryEstimator.of(Layouts.of(grid("a", 9, 9).getDefine())));
    assertAccepted(grid("a", 9, 9));
    assertRefused(grid("b", 10, 9), Limit.ALL_MAPS_BYTES);
    assertAccepted(grid("b", 9, 9));
    assertAccepted(grid("b", 9, 9));
    assertRefused(change("'map':'a'," + closure("c", 0)), Limit.ALL_MAPS_BYTES);
    assertAccepted(change("'map':'b','remove':true"));
    assertAccepted(change("'map':'a'," + closure("c", 0)));
    assertRefused(grid("b", 9, 9), Limit.ALL_MAPS_BYTES);
    assertAccepted(change("'map':'a','edits':[{'op':'LIFT','name':'c'}]"));
    assertAccepted(grid("b", 9, 9));
  }

  @Test
  void aRunningKeeperWeighsTheMapsAsARestoredOneDoes() {
    set(Limit.ALL_MAPS_BYTES, 100_000);
    var running = new KeeperFixture();
    running.limits = rig.limits;
    MapKeeper keeper = running.keeper();
    var random = new Random(1);
    for (int version = 1; version <= 500; version++) {
      String map = "m" + random.nextInt(3);
      MapChange next =
          switch (random.nextInt(8)) {
            case 0 -> grid(map, 3 + random.nextInt(9), 3);
            case 1 -> change("'map':'%s','remove':true", map);
            case 2, 3 ->
                change("'map':'%s','edits':[{'op':'LIFT','name':'c%d'}]", map, random.nextInt(5));
            default ->
                change(
                    "'map':'%s','edits':[%s]",
                    map, list(2, i -> wholeMapClosure(random.nextInt(5))));
          };
      rig.send(next);
      keeper.onChange(next, version, 0);
    }
    assertThat(running.statuses)
        .isEqualTo(rig.statuses)
        .anyMatch(status -> String.valueOf(status.getMessage()).contains("all-maps-bytes"));
  }

  @Test
  void thousandsOfWholeMapBoxesAreRefusedAtTheFirstOnePastTheLimit() {
    set(Limit.EDITED_PLACES, 1_000_000);
    assertAccepted(grid("m", 500, 500));
    assertRefused(
        change("'map':'m','edits':[%s]", list(5_000, i -> "{'op':'OPEN'," + WHOLE_MAP + "}")),
        Limit.EDITED_PLACES);
    assertThat(rig.lastStatus().getMessage()).startsWith("edit 5: ");
  }

  @Test
  void overlaysThatALargerMapInheritsCountToo() {
    set(Limit.EDITED_PLACES, 1_000);
    assertAccepted(ringWith(50, MapLimitsTest::wholeMapClosure));
    assertRefused(grid("m", 7, 3), Limit.EDITED_PLACES);
    assertAccepted(grid("m", 5, 4));
  }

  @Test
  void overlaysAddUpOverChanges() {
    set(Limit.OVERLAY_DEPTH, 2);
    assertAccepted(ringWith(2, MapLimitsTest::wholeMapClosure));
    assertRefused(change("'map':'m'," + closure("third", 0)), Limit.OVERLAY_DEPTH);
    assertAccepted(change("'map':'m','edits':[{'op':'LIFT','name':'c0'},%s]", wholeMapClosure(2)));
  }

  @Test
  void whatWasAcceptedCanBeEditedExpiredAndRemovedUnderTheLowestLimits() {
    assertAccepted(change("'map':'floor'," + RING + "," + closure("spill", 10)));
    assertAccepted(change("'map':'floor'," + closure("s", 0)));
    for (Limit limit :
        List.of(
            Limit.GRID_CELLS,
            Limit.ALL_MAPS_BYTES,
            Limit.NAME_LENGTH,
            Limit.OVERLAYS,
            Limit.OVERLAY_DEPTH,
            Limit.EDITS,
            Limit.EDITED_PLACES)) {
      set(limit, 1);
    }
    assertAccepted(change("'map':'floor'," + closure("s", 0)));
    assertAccepted(
        change("'map':'floor','edits':[{'op':'BLOCK','area':{'places':[{'x':0,'y':0}]}}]"));
    assertAccepted(rig.keeper().onTime(10).orElseThrow());
    assertAccepted(change("'map':'floor','remove':true"));
  }

  @Test
  void partsHaveLimitsOnTheirNumberBytesAndPause() {
    set(Limit.PARTS, 3);
    set(Limit.PART_WAIT_SECONDS, 5);
    set(Limit.UNFINISHED_BYTES, 1256);
    assertRefused(part("many", 4, 0), Limit.PARTS);
    rig.send(part("slow", 3, 1000));
    rig.keeper().abandonUploads(4_999);
    assertThat(rig.statuses).hasSize(1);
    rig.keeper().abandonUploads(5_000);
    assertThat(rig.lastStatus().getMessage())
        .contains("only 1 of its 3", "5 (--limit part-wait-seconds)");
    assertRefused(part("heavy", 3, 1001), Limit.UNFINISHED_BYTES);
  }

  @Test
  void aLoweredLimitOnUnfinishedChangesTakesHoldWithTheNext() {
    IntStream.range(0, 5).forEach(id -> rig.send(part("c" + id, 2, 1)));
    set(Limit.UNFINISHED_CHANGES, 2);
    rig.send(part("c5", 2, 1));
    assertThat(rig.statuses)
        .extracting(MapStatus::getChange)
        .containsExactly("c0", "c1", "c2", "c3");
  }

  private void set(Limit limit, long value) {
    rig.limits = rig.limits.with(limit, value);
  }

  private void assertAccepted(MapChange change) {
    rig.send(change);
    assertThat(rig.lastStatus().getAccepted()).as(rig.lastStatus().getMessage()).isTrue();
  }

  private void assertRefused(MapChange change, Limit limit) {
    rig.send(change);
    assertThat(rig.lastStatus().getAccepted()).isFalse();
    assertThat(rig.lastStatus().getMessage())
        .containsPattern(
            "the limit is %d \\(--limit %s\\)(; its default follows -Xmx)?$"
                .formatted(rig.limits.get(limit), limit.label()));
  }

  private static Arguments sized(Limit limit, int value, IntFunction<MapChange> ofSize) {
    return arguments(limit, value, ofSize);
  }

  private static int bytesBesideCells() {
    return ChangeCodec.CODEC.encode(grid("m", 60_000, 1)).length - 60_000;
  }

  private static MapChange grid(String name, int width, int height) {
    MapChange change = change("'map':'%s'," + RING, name);
    change.getDefine().getGrid().setRows(Collections.nCopies(height, ".".repeat(width)));
    return change;
  }

  private static MapChange graph(String nodes, String edges) {
    return change("'map':'m','define':{'graph':{'nodes':[%s],'edges':[%s]}}", nodes, edges);
  }

  private static MapChange fan(int triangles) {
    return change(
        "'map':'m','define':{'mesh':{'vertices':[%s],'polygons':[%s]}}",
        parabola(triangles + 2), list(triangles, i -> List.of(0, i + 1, i + 2).toString()));
  }

  private static String parabola(int corners) {
    return list(corners, i -> "{'x':%d,'y':%d}".formatted(i, i * i));
  }

  private static MapChange ringWith(int edits, IntFunction<String> edit) {
    return change("'map':'m'," + RING + ",'edits':[%s]", list(edits, edit));
  }

  private static String wholeMapClosure(int number) {
    return "{'op':'BLOCK','name':'c" + number + "'," + WHOLE_MAP + "}";
  }

  private static MapChange part(String id, int count, int bytes) {
    return MapChange.newBuilder()
        .setMap("m")
        .setId(id)
        .setPart(new Part(0, count, ByteBuffer.allocate(bytes)))
        .build();
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(","));
  }
}
