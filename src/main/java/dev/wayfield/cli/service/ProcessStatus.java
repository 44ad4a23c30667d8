package dev.wayfield.cli.service;

import dev.wayfield.engine.Planner;
import dev.wayfield.streams.ServiceInternals;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.web.server.InstanceStatus;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The health and metrics of this process. Until it has a service, it is live but not ready. */
public final class ProcessStatus implements InstanceStatus, AutoCloseable {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics gcMetrics = new JvmGcMetrics();
  private volatile @Nullable WayfieldService watched;
  private volatile BooleanSupplier ready = () -> false;

  ProcessStatus() {
    List.of(
            gcMetrics,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(meters -> meters.bindTo(registry));
  }

  public void watch(WayfieldService service) {
    ServiceInternals.bindMetrics(service, registry);
    watched = service;
    watch(service::isReady);
  }

  /** For a process that runs something other than the service. */
  public void watch(BooleanSupplier isReady) {
    ready = isReady;
  }

  public MeterRegistry registry() {
    return registry;
  }

  @Override
  public boolean isLive() {
    WayfieldService service = watched;
    return service == null || !service.hasFailed();
  }

  @Override
  public boolean isReady() {
    return ready.getAsBoolean();
  }

  @Override
  public String metrics() {
    return registry.scrape();
  }

  @Override
  public @Nullable Cache cache() {
    WayfieldService service = watched;
    List<Planner.Stats> planners = new ArrayList<>();
    if (service != null) {
      ServiceInternals.forEachPlanner(service, planner -> planners.add(planner.stats()));
    }
    return planners.isEmpty()
        ? null
        : new Cache(
            planners.stream().mapToLong(Planner.Stats::tables).sum(),
            planners.stream().mapToLong(Planner.Stats::tableBytes).sum(),
            planners.stream().mapToLong(Planner.Stats::tableBudgetBytes).sum());
  }

  @Override
  public void close() {
    gcMetrics.close();
    registry.close();
  }
}
