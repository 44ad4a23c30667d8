package dev.wayfield.engine.keeper;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.KeeperUpload;
import dev.wayfield.events.internal.UploadStage;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** A change that arrives in parts, with the stored parts that have come so far. */
final class MultipartUpload {
  static final String PREFIX = "upload/";

  static final VersionedCodec<KeeperUpload> CODEC = new VersionedCodec<>(new KeeperUpload());

  /** What a part takes in memory beside its bytes, so that empty parts count too. */
  private static final int PART_OVERHEAD_BYTES = 256;

  private final BufferedStore store;
  private final String key;
  private final KeeperUpload state;
  private final NavigableMap<Integer, byte[]> parts = new TreeMap<>();
  private long heldBytes;

  MultipartUpload(BufferedStore store, String key, KeeperUpload state) {
    this.store = store;
    this.key = key;
    this.state = state;
  }

  static MultipartUpload restore(
      BufferedStore store, BufferedStore.Snapshot snapshot, String key, KeeperUpload state) {
    var upload = new MultipartUpload(store, key, state);
    snapshot
        .under(upload.partPrefix())
        .forEach((index, bytes) -> upload.hold(Integer.parseInt(index), bytes));
    return upload;
  }

  String key() {
    return key;
  }

  KeeperUpload state() {
    return state;
  }

  long heldBytes() {
    return heldBytes;
  }

  int partsHeld() {
    return parts.size();
  }

  /** Adds a part, in place of an earlier one with its index. */
  void add(int index, byte[] bytes, long deadline) {
    if (state.getStage() == UploadStage.COMPLETE
        && state.getChecksums().get(index) != checksum(bytes)) {
      // A new change reuses the id. Drop the old parts, so that they cannot complete it.
      List.copyOf(parts.tailMap(index).keySet()).forEach(this::drop);
      state.setStage(UploadStage.OPEN);
      state.setChecksums(List.of());
    }
    put(index, state.getStage() == UploadStage.REFUSED ? new byte[0] : bytes);
    state.setDeadline(deadline);
    save();
  }

  /** Returns the joined parts, and keeps only their checksums. */
  byte[] complete() {
    byte[] joined = ByteParts.join(parts.values());
    state.setChecksums(parts.values().stream().map(MultipartUpload::checksum).toList());
    state.setStage(UploadStage.COMPLETE);
    dropParts();
    save();
    return joined;
  }

  /** Drops the parts' bytes but goes on counting parts, to know when the last has come. */
  void refuse() {
    List.copyOf(parts.keySet()).forEach(index -> put(index, new byte[0]));
    state.setStage(UploadStage.REFUSED);
    save();
  }

  void delete() {
    dropParts();
    store.delete(PREFIX + key);
  }

  private void save() {
    store.put(PREFIX + key, CODEC.encode(state));
  }

  private void put(int index, byte[] bytes) {
    hold(index, bytes);
    store.put(partPrefix() + index, bytes);
  }

  private void hold(int index, byte[] bytes) {
    byte[] earlier = parts.put(index, bytes);
    heldBytes += bytes.length + (earlier == null ? PART_OVERHEAD_BYTES : -earlier.length);
  }

  private void dropParts() {
    List.copyOf(parts.keySet()).forEach(this::drop);
  }

  private void drop(int index) {
    heldBytes -= requireNonNull(parts.remove(index)).length + PART_OVERHEAD_BYTES;
    store.delete(partPrefix() + index);
  }

  private String partPrefix() {
    return "part/" + key.length() + "/" + key + "/";
  }

  private static int checksum(byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
