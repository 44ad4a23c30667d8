package dev.wayfield.cli.vehicles;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.service.MonitorOptions;
import dev.wayfield.cli.service.ProcessStatus;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.vda5050.BridgeSetup;
import dev.wayfield.vda5050.MqttBroker;
import dev.wayfield.vda5050.MqttUnavailableException;
import dev.wayfield.vda5050.VehicleBridge;
import dev.wayfield.vda5050.VehiclesFile;
import dev.wayfield.vda5050.vehicle.VehicleRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "vda5050",
    header = "Drive VDA 5050 vehicles over MQTT, as members of fleets.",
    description = {
      "Each vehicle that the --vehicles file matches joins the fleet of its map. Send that agent a"
          + " trip, and its grants become orders. Of several bridges with one prefix, one drives and"
          + " the others stand by. Ctrl-C leaves each vehicle to drive to the end of its base."
    })
public final class Vda5050Command extends AbstractCommand {
  public static final String READY = "The bridge is ready";

  @Mixin private final MqttOptions mqtt = new MqttOptions();

  @Option(
      names = "--vehicles",
      paramLabel = "FILE",
      defaultValue = "${env:WAYFIELD_VEHICLES:-vehicles.yaml}",
      description =
          "Gives vehicles their maps and profiles (WAYFIELD_VEHICLES; default vehicles.yaml).")
  private Path vehiclesFile = Path.of("vehicles.yaml");

  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private final MonitorOptions monitor = new MonitorOptions();

  @Override
  public Integer call() throws Exception {
    MqttBroker broker = mqtt.broker(this::note);
    if (!Files.exists(vehiclesFile)) {
      throw CommandException.badInput(
          vehiclesFile
              + ": no such file; give --vehicles one such as 'vehicles: [{map: hall, profile: agv}]'");
    }
    VehiclesFile vehicles = VehiclesFile.read(vehiclesFile);
    Set<String> maps = vehicles.rules().stream().map(VehicleRule::map).collect(Collectors.toSet());
    try (var shutdown = new ResourceScope()) {
      ProcessStatus status = monitor.open(shutdown, out());
      Cluster cluster = clusterOptions.connect();
      SiteMaps sites = shutdown.openInterruptibly(() -> SiteMaps.follow(cluster, maps));
      var setup = new BridgeSetup(cluster, broker, vehicles, sites::get);
      VehicleBridge bridge =
          shutdown.openInterruptibly(() -> VehicleBridge.start(setup, status.registry()));
      status.watch(bridge::isReady);
      CompletableFuture<Void> ended = bridge.ended();
      while (!bridge.isReady() && !ended.isDone()) {
        Thread.sleep(50);
      }
      if (!ended.isDone()) {
        out().println(READY);
      }
      ended.get();
    } catch (MqttUnavailableException e) {
      throw CommandException.outOfReach("" + e.getMessage(), e);
    }
    return ExitStatus.DONE;
  }
}
