package dev.wayfield.map.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Bounds the memory of the networks that some {@link NetworkCache}s hold together. A network that
 * is evicted is built again when it is next needed, so no answer depends on this.
 *
 * <p>Plain LRU would miss every time when requests take turns among more networks than fit. So a
 * network gives way only once it has gone idle. Until one has, the newest does, and the others keep
 * their places.
 */
public final class NetworkBudget {
  /** A lower budget would save little, and make small maps slow. */
  private static final long MIN_BYTES = 64L << 20;

  /** This many stay whatever their size, so that a huge map still serves a few kinds of agent. */
  private static final int MIN_NETWORKS = 4;

  /** A network is idle after this many uses of others, for each network that is held. */
  private static final int USES_UNTIL_IDLE = 256;

  /** One network's share of the budget. */
  public static final class Share {
    final Network network;
    private final long bytes;
    private final Runnable evict;
    private long lastUse;

    private Share(Network network, long bytes, Runnable evict) {
      this.network = network;
      this.bytes = bytes;
      this.evict = evict;
    }
  }

  /** Oldest first. */
  private final List<Share> shares = new ArrayList<>();

  private Consumer<Network> listener = network -> {};
  private long maxBytes = MIN_BYTES;
  private long usedBytes;
  private long uses;
  private long builds;

  public void setMaxBytes(long bytes) {
    maxBytes = Math.max(MIN_BYTES, bytes);
    makeRoom(0, MIN_NETWORKS);
  }

  /** Tells whoever else holds networks to let go of one that was evicted. */
  public void onEviction(Consumer<Network> listener) {
    this.listener = listener;
  }

  public long usedBytes() {
    return usedBytes;
  }

  /** How many networks have been built for it. */
  public long builds() {
    return builds;
  }

  /** {@code bytes} are for the network and all that is kept with it, which {@code evict} frees. */
  public Share add(Network network, long bytes, Runnable evict) {
    builds++;
    makeRoom(bytes, MIN_NETWORKS - 1);
    var share = new Share(network, bytes, evict);
    shares.add(share);
    usedBytes += bytes;
    return share;
  }

  public void use(Share share) {
    share.lastUse = ++uses;
  }

  public void remove(Share share) {
    shares.remove(share);
    usedBytes -= share.bytes;
  }

  private void makeRoom(long bytes, int keptAnyway) {
    while (usedBytes + bytes > maxBytes && shares.size() > keptAnyway) {
      Share coldest = Collections.min(shares, Comparator.comparingLong(share -> share.lastUse));
      boolean isIdle = uses - coldest.lastUse > (long) USES_UNTIL_IDLE * shares.size();
      Share evicted = isIdle ? coldest : shares.get(shares.size() - 1);
      remove(evicted);
      evicted.evict.run();
      listener.accept(evicted.network);
    }
  }
}
