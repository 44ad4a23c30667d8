package dev.wayfield.cli;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.embedded.EmbeddedWayfield;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layouts;
import dev.wayfield.map.LiveMap;
import dev.wayfield.sim.Simulation;
import dev.wayfield.web.HttpSettings;
import dev.wayfield.web.Viewer;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    header = "Run the whole system with a simulated fleet, and show it in the browser.",
    description = {
      "Starts a Kafka broker, a schema registry, the service and the viewer on free ports, and keeps nothing. On a terminal it runs until Ctrl-C; otherwise it ends after 20 seconds.",
      ""
    })
final class DemoCommand extends Subcommand {
  private static final Duration DURATION_WITHOUT_TERMINAL = Duration.ofSeconds(20);

  @Mixin private FleetOptions fleet = new FleetOptions();
  @Mixin private HttpOptions http = new HttpOptions();
  @Mixin private MonitorOptions monitor = new MonitorOptions();

  @Override
  public Integer call() throws Exception {
    Simulation.Settings settings = fleet.settings("");
    Duration duration =
        fleet.duration(
            console().outIsTerminal() ? FleetRun.UNTIL_STOPPED : DURATION_WITHOUT_TERMINAL);
    HttpSettings web = http.settings(0);
    MapDefinition definition = fleet.map();
    var map = new LiveMap(Layouts.of(definition));
    err().println("Starting Kafka, a schema registry and the service.");
    try (var shutdown = new Lifetime()) {
      Vitals status = monitor.open(shutdown, out());
      EmbeddedWayfield system = shutdown.open(EmbeddedWayfield::start);
      status.watch(system.service());
      Cluster cluster = system.cluster();
      out().println("Kafka     " + cluster.bootstrapServers());
      out().println("Registry  " + cluster.settings().get("schema.registry.url"));
      Viewer viewer = shutdown.open(() -> Viewer.live(web, cluster, status));
      HttpOptions.printAddress(viewer, web, out());
      WayfieldClient client = shutdown.open(() -> WayfieldClient.connect(cluster));
      ClusterMaps.load(cluster, client, fleet.mapName(), definition);
      out().println(Serving.READY);
      shutdown
          .open(() -> new FleetRun(client, out()))
          .run(fleet.mapName(), map, settings, duration);
    }
    return ExitStatus.DONE;
  }
}
