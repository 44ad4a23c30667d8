package dev.wayfield.map.network;

import dev.wayfield.map.Profile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The live networks of one map, each built on first use. That of {@link Profile#POINT} is part of
 * the map's own price, and stays. The others share a {@link NetworkBudget}.
 */
public final class NetworkCache {
  private final NetworkBudget budget;
  private final Function<Profile, Network> factory;
  private final Map<Profile, NetworkBudget.Share> budgeted = new HashMap<>();
  private @Nullable Network plain;

  public NetworkCache(NetworkBudget budget, Function<Profile, Network> factory) {
    this.budget = budget;
    this.factory = factory;
  }

  public Network get(Profile profile) {
    if (profile.equals(Profile.POINT)) {
      if (plain == null) {
        plain = factory.apply(profile);
      }
      return plain;
    }
    NetworkBudget.Share share = budgeted.get(profile);
    if (share == null) {
      Network network = factory.apply(profile);
      share = budget.add(network, network.expectedBytes(), () -> budgeted.remove(profile));
      budgeted.put(profile, share);
    }
    budget.use(share);
    return share.network;
  }

  /** Visits the networks that are built now, in no fixed order. */
  public void forEach(BiConsumer<Profile, Network> visitor) {
    if (plain != null) {
      visitor.accept(Profile.POINT, plain);
    }
    budgeted.forEach((profile, share) -> visitor.accept(profile, share.network));
  }

  /** Drops every network, and gives its share of the budget back. */
  public void clear() {
    plain = null;
    budgeted.values().forEach(budget::remove);
    budgeted.clear();
  }
}
