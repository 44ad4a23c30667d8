package dev.wayfield.planner.keeper;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.KeeperUpload;
import dev.wayfield.events.internal.UploadStage;
import dev.wayfield.map.MapException;
import dev.wayfield.planner.store.Ledger;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of large changes, which may come in any order, twice, or never. */
final class Uploads {
  static final int MAX_PARTS = 10_000;
  static final int MAX_UPLOADS = 100;
  static final long PATIENCE_MS = 600_000;

  /** Hears of a change that will never be whole. */
  interface Refusals {
    void refuse(String map, @Nullable String id, String reason);
  }

  private final Ledger ledger;
  private final long maxHeldBytes;
  private final Refusals refusals;
  private final Map<String, Upload> byKey = new TreeMap<>();

  Uploads(Ledger ledger, Ledger.Contents contents, long maxHeldBytes, Refusals refusals) {
    this.ledger = ledger;
    this.maxHeldBytes = maxHeldBytes;
    this.refusals = refusals;
    contents
        .under(Upload.PREFIX)
        .forEach((key, stored) -> byKey.put(key, Upload.restore(ledger, contents, key, stored)));
  }

  /**
   * Takes one part, and returns all parts joined if it was the last one missing.
   *
   * @throws MapException if the part cannot belong to any change
   */
  Optional<byte[]> add(MapChange carrier, Part part, long now) {
    check(carrier, part);
    Upload upload = uploadOf(carrier, part.getCount());
    upload.add(part.getIndex(), bytesOf(part.getBytes()), now + PATIENCE_MS);
    if (upload.state().getStage() != UploadStage.REFUSED
        && byKey.values().stream().mapToLong(Upload::heldBytes).sum() > maxHeldBytes) {
      upload.refuse();
      refusals.refuse(
          carrier.getMap(),
          carrier.getId(),
          "the parts of unfinished changes take over " + maxHeldBytes + " bytes, the limit");
    }
    if (upload.partsHeld() < part.getCount()) {
      return Optional.empty();
    }
    if (upload.state().getStage() == UploadStage.REFUSED) {
      remove(upload);
      return Optional.empty();
    }
    return Optional.of(upload.complete());
  }

  long nextDeadline() {
    return byKey.values().stream()
        .mapToLong(upload -> upload.state().getDeadline())
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** Gives up the changes whose deadline is at or before {@code time}. */
  void abandonDue(long time, String when) {
    for (Upload upload : List.copyOf(byKey.values())) {
      if (upload.state().getDeadline() <= time) {
        abandon(upload, when);
      }
    }
  }

  private static void check(MapChange carrier, Part part) {
    if (carrier.getDefine() != null || !carrier.getEdits().isEmpty() || carrier.getRemove()) {
      throw new MapException("a part carries nothing else: no define, edits or remove");
    }
    if (part.getCount() < 1 || part.getCount() > MAX_PARTS) {
      throw new MapException(
          "a change has from 1 to %d parts, not %d".formatted(MAX_PARTS, part.getCount()));
    }
    if (part.getIndex() < 0 || part.getIndex() >= part.getCount()) {
      throw new MapException(
          "the index of a part runs from 0 to %d here, and cannot be %d"
              .formatted(part.getCount() - 1, part.getIndex()));
    }
  }

  private Upload uploadOf(MapChange carrier, int count) {
    String map = carrier.getMap();
    String id = carrier.getId();
    String key = map.length() + "/" + map + (id == null ? "" : "/" + id);
    Upload known = byKey.get(key);
    if (known != null && known.state().getCount() == count) {
      return known;
    }
    if (known != null) {
      abandon(known, "before a part with the same id and another count");
    } else if (byKey.size() == MAX_UPLOADS) {
      abandon(leastNeeded(), "before " + MAX_UPLOADS + " other changes were arriving at once");
    }
    var upload =
        new Upload(ledger, key, new KeeperUpload(map, id, count, 0L, UploadStage.OPEN, List.of()));
    byKey.put(key, upload);
    return upload;
  }

  private Upload leastNeeded() {
    return byKey.values().stream()
        .min(
            Comparator.comparing((Upload upload) -> upload.state().getStage() == UploadStage.OPEN)
                .thenComparingLong(upload -> upload.state().getDeadline()))
        .orElseThrow();
  }

  private void abandon(Upload upload, String when) {
    KeeperUpload state = upload.state();
    if (state.getStage() == UploadStage.OPEN) {
      refusals.refuse(
          state.getMap(),
          state.getId(),
          "only %d of its %d parts came %s".formatted(upload.partsHeld(), state.getCount(), when));
    }
    remove(upload);
  }

  private void remove(Upload upload) {
    upload.delete();
    byKey.remove(upload.key());
  }

  private static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
