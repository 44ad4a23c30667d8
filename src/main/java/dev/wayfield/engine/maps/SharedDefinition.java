package dev.wayfield.engine.maps;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.state.VersionedBytes;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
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
  private @Nullable Decoded decoded;

  /** All that a map needs from its definition. */
  private record Decoded(
      Layout layout, List<AgentProfile> profiles, @Nullable String defaultProfile) {}

  private SharedDefinition(VersionedBytes stored) {
    this.stored = stored;
  }

  static SharedDefinition of(MapDefinition definition) {
    SharedDefinition shared =
        restore(new VersionedBytes(StoredFormat.CURRENT, Gzip.pack(CODEC.encode(definition))));
    shared.decoded(() -> definition);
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
    return decoded(this::definition).layout();
  }

  /** The profiles of a map with this definition: the inherited, its own, and then its change's. */
  Profiles profiles(Profiles inherited, List<AgentProfile> ofChange) {
    Decoded own = decoded(this::definition);
    return inherited.with(own.profiles()).with(ofChange).withDefault(own.defaultProfile());
  }

  private synchronized Decoded decoded(Supplier<MapDefinition> source) {
    if (decoded == null) {
      MapDefinition definition = source.get();
      decoded =
          new Decoded(
              Layouts.of(definition),
              List.copyOf(Profiles.NONE.with(definition.getProfiles()).all()),
              definition.getDefaultProfile());
    }
    return decoded;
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
