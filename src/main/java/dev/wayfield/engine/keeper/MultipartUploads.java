package dev.wayfield.engine.keeper;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.KeeperUpload;
import dev.wayfield.events.internal.UploadStage;
import dev.wayfield.map.MapException;
import dev.wayfield.state.BufferedStore;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of large changes, which may come in any order, twice, or never. */
final class MultipartUploads {
  /** Called for a change that will never be complete. */
  interface Refusals {
    void refuse(String map, @Nullable String id, String reason);
  }

  private final BufferedStore store;
  private final Limits limits;
  private final Refusals refusals;
  private final Map<String, MultipartUpload> byKey = new TreeMap<>();

  MultipartUploads(
      BufferedStore store, BufferedStore.Snapshot snapshot, Limits limits, Refusals refusals) {
    this.store = store;
    this.limits = limits;
    this.refusals = refusals;
    snapshot
        .under(MultipartUpload.PREFIX, MultipartUpload.CODEC)
        .forEach(
            (key, stored) -> byKey.put(key, MultipartUpload.restore(store, snapshot, key, stored)));
  }

  /**
   * Takes one part, and returns all parts joined if it was the last one missing.
   *
   * @throws MapException if the part cannot belong to any change
   */
  Optional<byte[]> add(MapChange carrier, Part part, long now) {
    check(carrier, part);
    MultipartUpload upload = uploadOf(carrier, part.getCount());
    upload.add(part.getIndex(), ByteParts.bytesOf(part.getBytes()), deadlineFrom(now));
    long held = byKey.values().stream().mapToLong(MultipartUpload::heldBytes).sum();
    if (upload.state().getStage() != UploadStage.REFUSED
        && held > limits.get(Limit.UNFINISHED_BYTES)) {
      upload.refuse();
      refusals.refuse(
          carrier.getMap(),
          carrier.getId(),
          limits.refusal(
              Limit.UNFINISHED_BYTES, "the parts of unfinished changes take " + held + " bytes"));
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

  /** Restarts every deadline. This is not stored, since the next start does it again. */
  void waitAgain(long now) {
    byKey.values().forEach(upload -> upload.state().setDeadline(deadlineFrom(now)));
  }

  private long deadlineFrom(long now) {
    return now + 1000 * limits.get(Limit.PART_WAIT_SECONDS);
  }

  long nextDeadline() {
    return byKey.values().stream()
        .mapToLong(upload -> upload.state().getDeadline())
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** Refuses the changes whose deadline is at or before {@code time}. */
  void abandonDue(long time, String when) {
    for (MultipartUpload upload : List.copyOf(byKey.values())) {
      if (upload.state().getDeadline() <= time) {
        abandon(upload, when);
      }
    }
  }

  private void check(MapChange carrier, Part part) {
    if (carrier.getDefine() != null
        || !carrier.getEdits().isEmpty()
        || !carrier.getProfiles().isEmpty()
        || carrier.getRemove()) {
      throw new MapException("a part carries nothing else: no define, profiles, edits or remove");
    }
    if (part.getCount() < 1) {
      throw new MapException("a change has one part or more, not " + part.getCount());
    }
    limits.check(Limit.PARTS, part.getCount(), "the change has %s parts");
    if (part.getIndex() < 0 || part.getIndex() >= part.getCount()) {
      throw new MapException(
          "the index of a part runs from 0 to %d here, and cannot be %d"
              .formatted(part.getCount() - 1, part.getIndex()));
    }
  }

  private MultipartUpload uploadOf(MapChange carrier, int count) {
    String map = carrier.getMap();
    String id = carrier.getId();
    String key = map.length() + "/" + map + (id == null ? "" : "/" + id);
    MultipartUpload known = byKey.get(key);
    if (known != null && known.state().getCount() == count) {
      return known;
    }
    if (known != null) {
      abandon(known, "before a part with the same id and another count");
    }
    while (byKey.size() >= limits.get(Limit.UNFINISHED_CHANGES)) {
      abandon(
          firstToEvict(),
          limits.refusal(
              Limit.UNFINISHED_CHANGES, "before too many changes were arriving at once"));
    }
    var upload =
        new MultipartUpload(
            store, key, new KeeperUpload(map, id, count, 0L, UploadStage.OPEN, List.of()));
    byKey.put(key, upload);
    return upload;
  }

  private MultipartUpload firstToEvict() {
    return byKey.values().stream()
        .min(
            Comparator.comparing(
                    (MultipartUpload upload) -> upload.state().getStage() == UploadStage.OPEN)
                .thenComparingLong(upload -> upload.state().getDeadline()))
        .orElseThrow();
  }

  private void abandon(MultipartUpload upload, String when) {
    KeeperUpload state = upload.state();
    if (state.getStage() == UploadStage.OPEN) {
      refusals.refuse(
          state.getMap(),
          state.getId(),
          "only %d of its %d parts came %s".formatted(upload.partsHeld(), state.getCount(), when));
    }
    remove(upload);
  }

  private void remove(MultipartUpload upload) {
    upload.delete();
    byKey.remove(upload.key());
  }
}
