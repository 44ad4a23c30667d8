package dev.wayfield.map.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Node;
import dev.wayfield.map.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;

/** Holds the compact forms of a graph's data to plain arrays and loops. */
class CompactStorageTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 256, 257, 2000})
  void doublesComeBackHoweverManyDiffer(int distinct) {
    double[] values = IntStream.range(0, 2000).mapToDouble(i -> 1.0 / (i % distinct)).toArray();

    var compact = new CompactDoubles(values.clone());

    assertThat(IntStream.range(0, values.length).mapToDouble(compact::get).toArray())
        .isEqualTo(values);
    assertThat(compact.values().distinct().count()).isEqualTo(distinct);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0x1p31, 0x1p32 - 1, 0x1p32, 1e16, 1e105})
  void wholeNumbersComeBackHoweverLarge(double largest) {
    double[] values = {0, 7, largest, Integer.MAX_VALUE};

    var compact = new WholeNumbers(values.clone());

    assertThat(IntStream.range(0, values.length).mapToDouble(compact::get).toArray())
        .isEqualTo(values);
    assertThat(compact.getLong(2)).isEqualTo((long) largest);
  }

  @Test
  void idsThatCollideOrRunIntoEachOtherStayApart() {
    List<String> names = List.of("Aa", "BB", "", "A", "aBB", "Åland", "東京", "\ud800");
    var ids = new NodeIds(names.stream().map(name -> new Node(name, null, null, null)).toList());

    assertThat(IntStream.range(0, ids.count()).mapToObj(ids::of)).containsExactlyElementsOf(names);
    assertThat(names.stream().map(ids::node)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    assertThat(Stream.of("C#", "AaBB", "a", "?").map(ids::node)).containsOnly(Layout.OFF_MAP);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 16, 17, 300, 5000})
  void aTreeFindsJustTheBoxesThatTouchAWindow(int count) {
    List<Envelope> boxes =
        Stream.generate(() -> random.nextInt(10) == 0 ? new Envelope() : anyBox(4))
            .limit(count)
            .toList();
    var tree = new PackedRTree(count, (item, box) -> box.init(boxes.get(item)));

    for (int query = 0; query < 100; query++) {
      Envelope window = anyBox(30);
      var found = new IntArrayList();
      tree.forEachIn(window, found::add);
      assertThat(found.intStream().sorted().toArray())
          .isEqualTo(
              IntStream.range(0, count)
                  .filter(item -> boxes.get(item).intersects(window))
                  .toArray());
    }
  }

  /** On whole numbers, so that many boxes only just touch. */
  private Envelope anyBox(int maxSide) {
    int x = random.nextInt(100) - 50;
    int y = random.nextInt(100) - 50;
    return new Envelope(x, x + random.nextInt(maxSide), y, y + random.nextInt(maxSide));
  }
}
