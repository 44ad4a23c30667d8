package dev.wayfield.tools.web.fleet;

import dev.wayfield.events.Place;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How long the members of one fleet were held at each place, over the last ten minutes or so. */
public final class LostTime {
  static final long SPAN_MS = 600_000;

  /** Waits are added up for this long at a time, and forgotten together. */
  static final long BUCKET_MS = 60_000;

  /** The time that members were held at one place. */
  public record Loss(Place place, long ms) {}

  /** All losses between {@code from} and the moment of the reading, the greatest first. */
  public record Reading(long from, List<Loss> losses) {}

  /** The waits that are over, by the start of their bucket. */
  private final NavigableMap<Long, Object2LongOpenHashMap<PlaceKey>> buckets = new TreeMap<>();

  private long knownSince;

  LostTime(long knownSince) {
    this.knownSince = knownSince;
  }

  /** Waits before this time may have been missed, so none of them counts. */
  void restartAt(long time) {
    if (time > knownSince) {
      knownSince = time;
      buckets.clear();
    }
  }

  /** Counts a member's wait, if it was waiting. */
  void endWait(MemberState member, long until) {
    Long since = member.heldSince();
    if (since == null) {
      return;
    }
    long from = startOfSpan(until);
    buckets.headMap(bucketOf(from)).clear();
    for (long start = Math.max(since, from); start < until; ) {
      long bucket = bucketOf(start);
      long end = Math.min(until, bucket + BUCKET_MS);
      buckets
          .computeIfAbsent(bucket, unused -> new Object2LongOpenHashMap<>())
          .addTo(PlaceKey.of(member.at()), end - start);
      start = end;
    }
  }

  /** It counts the waits of {@code members} too, which are not over. */
  Reading read(Collection<MemberState> members, long time) {
    long from = Math.min(startOfSpan(time), time);
    var sums = new Object2LongOpenHashMap<PlaceKey>();
    for (var bucket : buckets.tailMap(bucketOf(from)).values()) {
      bucket.object2LongEntrySet().fastForEach(sum -> sums.addTo(sum.getKey(), sum.getLongValue()));
    }
    for (MemberState member : members) {
      Long since = member.heldSince();
      if (since != null && Math.max(since, from) < time) {
        sums.addTo(PlaceKey.of(member.at()), time - Math.max(since, from));
      }
    }
    return new Reading(
        from,
        sums.object2LongEntrySet().stream()
            .map(sum -> new Loss(sum.getKey().place(), sum.getLongValue()))
            .sorted(Comparator.comparingLong(Loss::ms).reversed())
            .toList());
  }

  private long startOfSpan(long time) {
    return Math.max(knownSince, bucketOf(time - SPAN_MS));
  }

  private static long bucketOf(long time) {
    return time - Math.floorMod(time, BUCKET_MS);
  }
}
