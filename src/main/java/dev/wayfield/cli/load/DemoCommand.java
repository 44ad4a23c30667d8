package dev.wayfield.cli.load;

import dev.wayfield.cli.maps.ClusterMaps;
import dev.wayfield.cli.options.HttpOptions;
import dev.wayfield.cli.service.MonitorOptions;
import dev.wayfield.cli.service.ProcessStatus;
import dev.wayfield.cli.service.ServiceRunner;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.tools.embedded.EmbeddedWayfield;
import dev.wayfield.tools.sim.Simulation;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    header = "Run the whole system with a simulated fleet, and show it in the browser.",
    description = {
      "Starts a Kafka broker, a schema registry, the service and the viewer on free ports. It keeps nothing without --data. On a terminal it runs until Ctrl-C; otherwise it ends after 20 seconds.",
      ""
    })
public final class DemoCommand extends AbstractCommand {
  private static final Duration DURATION_WITHOUT_TERMINAL = Duration.ofSeconds(20);

  @Mixin private SimulationOptions fleet = new SimulationOptions();
  @Mixin private HttpOptions http = new HttpOptions();
  @Mixin private MonitorOptions monitor = new MonitorOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Run on the cluster that 'dev --data' keeps in this folder.")
  private @Nullable Path data;

  @Override
  public Integer call() throws Exception {
    Simulation.Settings settings = fleet.settings("", fleet.isInItsWarehouse());
    Duration duration =
        fleet.duration(
            console().outIsTerminal() ? SimulationRunner.UNTIL_STOPPED : DURATION_WITHOUT_TERMINAL);
    HttpSettings web = http.settings(0);
    MapDefinition definition = fleet.map();
    var map = MapViews.of(definition).seenBy(null);
    err().println("Starting Kafka, a schema registry and the service.");
    try (var shutdown = new ResourceScope()) {
      ProcessStatus status = monitor.open(shutdown, out());
      EmbeddedWayfield system = shutdown.open(() -> EmbeddedWayfield.start(data));
      status.watch(system.service());
      Cluster cluster = system.cluster();
      out().println("Kafka     " + cluster.bootstrapServers());
      out().println("Registry  " + cluster.settings().get("schema.registry.url"));
      Viewer viewer = shutdown.open(() -> Viewer.live(web, cluster, status));
      HttpOptions.printAddress(viewer, web, out());
      WayfieldClient client = shutdown.open(() -> WayfieldClient.connect(cluster));
      ClusterMaps.load(cluster, client, fleet.mapName(), definition);
      out().println(ServiceRunner.READY);
      shutdown
          .open(() -> new SimulationRunner(client, out()))
          .run(fleet.mapName(), map, settings, duration);
    }
    return ExitStatus.DONE;
  }
}
