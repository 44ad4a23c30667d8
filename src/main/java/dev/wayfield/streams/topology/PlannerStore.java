package dev.wayfield.streams.topology;

import dev.wayfield.engine.Planner;
import dev.wayfield.state.Store;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.query.Position;
import org.apache.kafka.streams.query.PositionBound;
import org.apache.kafka.streams.query.Query;
import org.apache.kafka.streams.query.QueryConfig;
import org.apache.kafka.streams.query.QueryResult;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A planner, with its distance tables, as a state store. The tables are primitive arrays far too
 * large for a changelog, so the logged store inside holds only each table's goal. After a restore,
 * a table is rebuilt on first use.
 *
 * <p>The stream thread holds this store's monitor while it changes the planner.
 */
public final class PlannerStore implements StateStore {
  /** An interactive query that shows the planner to {@code reader}, between two entries. */
  public record Visit(Consumer<Planner> reader) implements Query<Void> {}

  private final KeyValueStore<String, byte[]> logged;
  private @Nullable Planner planner;

  private PlannerStore(KeyValueStore<String, byte[]> logged) {
    this.logged = logged;
  }

  static StoreBuilder<PlannerStore> builder(String name) {
    return new Builder(LoggedStore.builder(name));
  }

  /** Makes the planner from what has been restored. A standby never does. */
  synchronized Planner activate() {
    planner = new Planner(contents());
    return planner;
  }

  /** The logged values, which are all of the planner's logical state. */
  Store contents() {
    return new LoggedStore(logged);
  }

  synchronized void deactivate() {
    planner = null;
  }

  @Override
  public synchronized <R> QueryResult<R> query(
      Query<R> query, PositionBound bound, QueryConfig config) {
    if (!(query instanceof Visit visit)) {
      return QueryResult.forUnknownQueryType(query, this);
    }
    if (planner != null) {
      visit.reader().accept(planner);
    }
    return QueryResult.forResult(null);
  }

  @Override
  public String name() {
    return logged.name();
  }

  @Override
  public void init(StateStoreContext context, StateStore root) {
    logged.init(context, root);
  }

  @Override
  public void commit(Map<TopicPartition, Long> changelogOffsets) {
    logged.commit(changelogOffsets);
  }

  @Override
  public void close() {
    deactivate();
    logged.close();
  }

  @Override
  public boolean persistent() {
    return logged.persistent();
  }

  @Override
  public boolean isOpen() {
    return logged.isOpen();
  }

  @Override
  public Position getPosition() {
    return logged.getPosition();
  }

  private record Builder(StoreBuilder<KeyValueStore<String, byte[]>> logged)
      implements StoreBuilder<PlannerStore> {
    @Override
    public StoreBuilder<PlannerStore> withCachingEnabled() {
      throw new UnsupportedOperationException("the planner is its own cache");
    }

    @Override
    public StoreBuilder<PlannerStore> withCachingDisabled() {
      return this;
    }

    @Override
    public StoreBuilder<PlannerStore> withLoggingEnabled(Map<String, String> config) {
      return new Builder(logged.withLoggingEnabled(config));
    }

    @Override
    public StoreBuilder<PlannerStore> withLoggingDisabled() {
      throw new UnsupportedOperationException("a planner is restored from its changelog");
    }

    @Override
    public PlannerStore build() {
      return new PlannerStore(logged.build());
    }

    @Override
    public Map<String, String> logConfig() {
      return logged.logConfig();
    }

    @Override
    public boolean loggingEnabled() {
      return true;
    }

    @Override
    public String name() {
      return logged.name();
    }
  }
}
