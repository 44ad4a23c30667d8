package dev.wayfield.routing.queue;

import java.util.Arrays;

/**
 * A priority queue for searches whose keys rise slowly, as in Dijkstra's algorithm and A* (Brown,
 * 1988). Keys fall into <em>days</em> of equal length, and a ring holds a short sorted list for
 * each of the days to come, so adding and taking need next to no comparisons.
 *
 * <p>Every entry of the ring is due from {@link #today} up to {@link #DAYS} days after. Other
 * entries, and those whose day is crowded, wait in a heap. So a poor guess at the length of a day
 * makes the queue slower, but keys still leave in order. Among equal keys in the ring the newest
 * goes first. The arguments of {@link #reset} decide which entries are in the ring, and so the
 * order of ties. If ties can change an answer, those arguments must depend only on logical state.
 */
public final class CalendarQueue {
  /**
   * Each day has a bit in one of the 64 words of {@link #busyDays}, and each word a bit in {@link
   * #busyWords}.
   */
  private static final int DAYS = 4096;

  private static final int MAX_ENTRIES_TO_PASS = 8;

  /** The entry that ends every list. Its key is above all others. */
  private static final int NONE = 0;

  private final NodeHeap heap = new NodeHeap();
  private final int[] firstOfDay = new int[DAYS];
  private final long[] busyDays = new long[DAYS / Long.SIZE];
  private long busyWords;

  // An entry is an index into these three. Free entries are linked from firstFree.
  private long[] keys = new long[256];
  private int[] nodes = new int[256];
  private int[] nextEntries = new int[256];
  private int firstFree;
  private int used;

  private int dayShift;
  private long today;
  private long poppedKey;

  public CalendarQueue() {
    keys[NONE] = Long.MAX_VALUE;
  }

  /**
   * Empties the queue.
   *
   * @param floor about the least key to come
   * @param span most keys will be added less than this above the last one taken
   */
  public void reset(long floor, long span) {
    for (; busyWords != 0; busyWords &= busyWords - 1) {
      int word = Long.numberOfTrailingZeros(busyWords);
      for (; busyDays[word] != 0; busyDays[word] &= busyDays[word] - 1) {
        firstOfDay[word << 6 | Long.numberOfTrailingZeros(busyDays[word])] = NONE;
      }
    }
    heap.clear();
    firstFree = NONE;
    used = 0;
    dayShift = Long.SIZE - Long.numberOfLeadingZeros(span / DAYS);
    today = floor >> dayShift;
  }

  public boolean isEmpty() {
    return busyWords == 0 && heap.isEmpty();
  }

  /** The key may not be negative. A node may be in the queue twice. */
  public void add(int node, long key) {
    long day = key >> dayShift;
    if (((day - today) & -DAYS) != 0 || !addToDay((int) day & (DAYS - 1), node, key)) {
      heap.add(node, key, 0);
    }
  }

  private boolean addToDay(int day, int node, long key) {
    int before = NONE;
    int after = firstOfDay[day];
    for (int passed = 0; keys[after] < key; passed++) {
      if (passed == MAX_ENTRIES_TO_PASS) {
        return false;
      }
      before = after;
      after = nextEntries[after];
    }
    int entry = takeFreeEntry();
    keys[entry] = key;
    nodes[entry] = node;
    nextEntries[entry] = after;
    if (before == NONE) {
      firstOfDay[day] = entry;
      busyDays[day >> 6] |= 1L << day;
      busyWords |= 1L << (day >> 6);
    } else {
      nextEntries[before] = entry;
    }
    return true;
  }

  /** The least key. The queue must not be empty. */
  public long firstKey() {
    long inRing = busyWords == 0 ? Long.MAX_VALUE : keys[firstOfDay[firstBusyDay()]];
    return heap.isEmpty() ? inRing : Math.min(inRing, heap.firstKey());
  }

  /** Takes a node of the least key. */
  public int pop() {
    int day = busyWords == 0 ? 0 : firstBusyDay();
    int entry = firstOfDay[day];
    if (!heap.isEmpty() && heap.firstKey() < keys[entry]) {
      poppedKey = heap.firstKey();
      today = Math.max(today, poppedKey >> dayShift);
      return heap.pop();
    }
    poppedKey = keys[entry];
    today = poppedKey >> dayShift;
    int next = nextEntries[entry];
    firstOfDay[day] = next;
    // These two clear their bit if the day, and then its word, has become empty.
    long stillBusy = busyDays[day >> 6] ^ (long) ((next - 1) >>> 31) << day;
    busyDays[day >> 6] = stillBusy;
    busyWords ^= (long) (Long.numberOfTrailingZeros(stillBusy) >> 6) << (day >> 6);
    nextEntries[entry] = firstFree;
    firstFree = entry;
    return nodes[entry];
  }

  /** The key with which the last node taken was added. */
  public long poppedKey() {
    return poppedKey;
  }

  private int firstBusyDay() {
    int day = (int) today & (DAYS - 1);
    long ahead = busyDays[day >> 6] >>> day;
    if (ahead != 0) {
      return day + Long.numberOfTrailingZeros(ahead);
    }
    int nextWord = (day >> 6) + 1;
    int word = (nextWord + Long.numberOfTrailingZeros(Long.rotateRight(busyWords, nextWord))) & 63;
    return word << 6 | Long.numberOfTrailingZeros(busyDays[word]);
  }

  private int takeFreeEntry() {
    int entry = firstFree;
    if (entry != NONE) {
      firstFree = nextEntries[entry];
      return entry;
    }
    if (++used == keys.length) {
      keys = Arrays.copyOf(keys, 2 * used);
      nodes = Arrays.copyOf(nodes, 2 * used);
      nextEntries = Arrays.copyOf(nextEntries, 2 * used);
    }
    return used;
  }
}
