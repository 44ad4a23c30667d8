package dev.wayfield.engine.maps;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.state.VersionedBytes;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A map's definition in its stored form, with its layout. Both are immutable, so the keeper and all
 * planners in a JVM share one instance for as long as any of them holds it.
 */
final class SharedDefinition {
  private static final VersionedCodec<MapDefinition> CODEC =
      new VersionedCodec<>(new MapDefinition());
  private static final Map<SharedDefinition, WeakReference<SharedDefinition>> IN_USE =
      new WeakHashMap<>();

  private final VersionedBytes stored;
  private @Nullable Layout layout;

  private SharedDefinition(VersionedBytes stored) {
    this.stored = stored;
  }

  static SharedDefinition of(MapDefinition definition) {
    SharedDefinition shared =
        restore(new VersionedBytes(StoredFormat.CURRENT, Gzip.pack(CODEC.encode(definition))));
    shared.layout(() -> definition);
    return shared;
  }

  static SharedDefinition restore(VersionedBytes stored) {
    var fresh = new SharedDefinition(stored);
    synchronized (IN_USE) {
      SharedDefinition known = IN_USE.computeIfAbsent(fresh, WeakReference::new).get();
      return known == null ? fresh : known;
    }
  }

  VersionedBytes stored() {
    return stored;
  }

  MapDefinition definition() {
    return CODEC.decode(stored.format(), Gzip.unpack(stored.bytes()));
  }

  Layout layout() {
    return layout(this::definition);
  }

  private synchronized Layout layout(Supplier<MapDefinition> definition) {
    if (layout == null) {
      layout = Layouts.of(definition.get());
    }
    return layout;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SharedDefinition that
        && stored.format() == that.stored.format()
        && Arrays.equals(stored.bytes(), that.stored.bytes());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(stored.bytes());
  }
}
