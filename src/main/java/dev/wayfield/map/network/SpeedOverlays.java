package dev.wayfield.map.network;

import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.PeakSpeed;
import dev.wayfield.map.graph.SpeedOverlay;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The overlays that set speeds on a graph's arcs. Where several lie, the lowest speed holds. */
public final class SpeedOverlays {
  private final Layout layout;
  private final Map<String, SpeedOverlay> byName = new HashMap<>();

  /** The elements of the overlays that have come or gone since it last settled. */
  private final IntArrayList unsettled = new IntArrayList();

  /** Null while there is no overlay. */
  private double @Nullable [] speeds;

  private PeakSpeed peak = PeakSpeed.NONE;

  SpeedOverlays(Layout layout) {
    this.layout = layout;
  }

  public PeakSpeed peak() {
    return peak;
  }

  /** Infinite where no overlay lies. */
  public double of(int element) {
    return speeds == null ? Double.POSITIVE_INFINITY : speeds[element];
  }

  /** Infinite if there is no overlay. */
  public double lowest() {
    return byName.values().stream()
        .mapToDouble(SpeedOverlay::lowest)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Gives a name this overlay, or none. It takes effect at the next {@link #settle}. */
  public void set(String name, @Nullable SpeedOverlay overlay) {
    SpeedOverlay old = overlay == null ? byName.remove(name) : byName.put(name, overlay);
    Stream.of(old, overlay)
        .filter(Objects::nonNull)
        .forEach(each -> unsettled.addElements(unsettled.size(), each.elements()));
  }

  /** Works out the new speeds, and reports each element that has one, and each that is quicker. */
  public void settle(IntConsumer changed, IntConsumer quicker) {
    if (unsettled.isEmpty()) {
      return;
    }
    if (speeds == null) {
      speeds = new double[layout.elementCount()];
      Arrays.fill(speeds, Double.POSITIVE_INFINITY);
    }
    double[] now = speeds;
    int[] elements = IntSets.sortedDistinct(unsettled);
    unsettled.clear();
    unsettled.trim();
    double[] before = Arrays.stream(elements).mapToDouble(element -> now[element]).toArray();
    Arrays.stream(elements).forEach(element -> now[element] = Double.POSITIVE_INFINITY);
    byName.values().forEach(overlay -> overlay.lower(now));
    for (int i = 0; i < elements.length; i++) {
      if (now[elements[i]] != before[i]) {
        changed.accept(elements[i]);
      }
      if (orDefined(now[elements[i]], elements[i]) > orDefined(before[i], elements[i])) {
        quicker.accept(elements[i]);
      }
    }
    speeds = byName.isEmpty() ? null : now;
    peak = byName.values().stream().map(SpeedOverlay::peak).reduce(PeakSpeed.NONE, PeakSpeed::max);
  }

  private double orDefined(double overlaid, int element) {
    return Double.isFinite(overlaid)
        ? overlaid
        : ((GraphLayout) layout).speedLimit(element - layout.nodeCount());
  }
}
