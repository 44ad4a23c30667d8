package dev.wayfield.streams;

import dev.wayfield.planner.Planner;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;

/** Interactive queries on the planners of one instance. Internal, as {@link Planner} is. */
public final class PlannerQueries {
  private PlannerQueries() {}

  /**
   * Shows {@code reader} each planner that runs on this instance; none while tasks are moving. The
   * planner waits meanwhile, so the reader should copy what it needs, and keep nothing else. It may
   * see what is not committed yet.
   */
  public static void forEach(WayfieldService service, Consumer<Planner> reader) {
    stores(service).forEach(store -> store.read(reader));
  }

  private static List<PlannerStore> stores(WayfieldService service) {
    try {
      return service
          .streams()
          .store(StoreQueryParameters.fromNameAndType(PlannerProcessor.NAME, PlannerStore.ALL));
    } catch (InvalidStateStoreException | IllegalStateException notRunningHere) {
      return List.of();
    }
  }
}
