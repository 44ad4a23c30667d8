package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a member's {@link PlannerNotes} that serves to find and resolve jams. */
public final class JamNotes {
  /**
   * A search found no way for the member, so it stands still. The search is not repeated while the
   * members that it met are as they were.
   *
   * @param witnesses the numbers of those members
   * @param fingerprint a hash of their states
   */
  public record Impasse(List<Long> witnesses, long fingerprint) {
    /** One that has to be looked at again, since no witnesses have this fingerprint. */
    public static final Impasse STALE = new Impasse(List.of(), 1);
  }

  private final Headway headway = new Headway();
  private @Nullable Script script;
  private @Nullable Impasse impasse;
  private boolean wary;
  private long retryAt;

  /** Whether the other planners must leave the member alone, and take it for an obstacle. */
  public boolean steers() {
    return script != null || impasse != null || headway.isCircling();
  }

  public Headway headway() {
    return headway;
  }

  /** It is set by {@link Fleet#setScript}. */
  public @Nullable Script script() {
    return script;
  }

  void setScript(@Nullable Script script) {
    this.script = script;
  }

  public @Nullable Impasse impasse() {
    return impasse;
  }

  public void setImpasse(@Nullable Impasse impasse) {
    this.impasse = impasse;
  }

  /** Whether it has been sent round a parked member, and must not be led back to that. */
  public boolean isWary() {
    return wary;
  }

  public void setWary(boolean wary) {
    this.wary = wary;
  }

  /** After a search that failed amid moving traffic, the time before which none is made. */
  public long retryAt() {
    return retryAt;
  }

  public void setRetryAt(long time) {
    retryAt = time;
  }

  /** Forgets what was found out about its way. */
  public void forgetFindings() {
    impasse = null;
    retryAt = 0;
    headway.forgetDistance();
  }

  void clear() {
    script = null;
    forgetFindings();
    headway.forgive();
    headway.onStepDone();
  }

  void pack(Packer out) {
    headway.pack(out);
    out.putByte((script == null ? 0 : 1) | (impasse == null ? 0 : 2) | (wary ? 4 : 0));
    packLong(retryAt, out);
    if (script != null) {
      script.pack(out);
    }
    if (impasse != null) {
      packNumbers(impasse.witnesses, out);
      packLong(impasse.fingerprint, out);
    }
  }

  void unpack(Unpacker in, Layout layout) {
    headway.unpack(in);
    int flags = in.nextByte();
    wary = (flags & 4) != 0;
    retryAt = unpackLong(in);
    script = (flags & 1) == 0 ? null : Script.unpack(in, layout);
    impasse = (flags & 2) == 0 ? null : new Impasse(unpackNumbers(in), unpackLong(in));
  }

  static void packNumbers(List<Long> numbers, Packer out) {
    out.putInt(numbers.size());
    numbers.forEach(number -> packLong(number, out));
  }

  static List<Long> unpackNumbers(Unpacker in) {
    List<Long> numbers = new ArrayList<>();
    for (int count = in.nextInt(); count > 0; count--) {
      numbers.add(unpackLong(in));
    }
    return numbers;
  }

  private static void packLong(long value, Packer out) {
    out.putInt((int) (value >> Integer.SIZE));
    out.putInt((int) value);
  }

  private static long unpackLong(Unpacker in) {
    return (long) in.nextInt() << Integer.SIZE | Integer.toUnsignedLong(in.nextInt());
  }
}
