package dev.wayfield.cli.service;

import dev.wayfield.cli.options.HttpOptions;
import dev.wayfield.cli.options.PortConverter;
import dev.wayfield.cli.options.PrefixOption;
import dev.wayfield.cli.options.ServeOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import dev.wayfield.tools.web.server.HttpSettings;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "dev",
    header = "Run a Kafka broker, a schema registry and the service in one process.",
    description = {
      "Listens on loopback, at the ports that the other commands use by default, and prints"
          + " 'Wayfield is ready'. Ctrl-C or SIGTERM stops it."
    })
public final class DevCommand extends AbstractCommand {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      defaultValue = "${env:WAYFIELD_PORT:-9092}",
      converter = PortConverter.class,
      description = "The broker's port; 0 takes a free one (WAYFIELD_PORT; default 9092).")
  private int port;

  @Option(
      names = "--registry-port",
      paramLabel = "PORT",
      defaultValue = "${env:WAYFIELD_REGISTRY_PORT:-8081}",
      converter = PortConverter.class,
      description = "The registry's port (WAYFIELD_REGISTRY_PORT; default 8081).")
  private int registryPort;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      defaultValue = "${env:WAYFIELD_DATA}",
      description =
          "Keep maps, trips and schema ids here, for the next start (WAYFIELD_DATA; default: keep nothing).")
  private @Nullable Path data;

  @Option(
      names = "--no-service",
      description = "Set up the topics and schemas, and leave the service to 'serve'.")
  private boolean noService;

  @Mixin private final PrefixOption prefixOption = new PrefixOption();

  @Mixin private final ServeOptions flags = new ServeOptions();
  @Mixin private final HttpOptions http = new HttpOptions();
  @Mixin private final MonitorOptions monitor = new MonitorOptions();

  @Override
  public Integer call() throws Exception {
    ServiceOptions options = flags.options();
    HttpSettings web = http.settings(ServiceRunner.HTTP_PORT);
    String prefix = prefixOption.value();
    try (var shutdown = new ResourceScope()) {
      ProcessStatus status = monitor.open(shutdown, out());
      EmbeddedCluster embedded =
          shutdown.open(() -> EmbeddedCluster.start(port, registryPort, data));
      Path home = data == null ? embedded.scratchDirectory() : data;
      Cluster cluster = flags.applyTo(embedded.cluster().withPrefix(prefix), home.resolve("state"));
      out().println("Kafka     " + embedded.bootstrapServers());
      out().println("Registry  " + embedded.registryUrl());
      if (noService) {
        WayfieldService.setUp(cluster, options);
        out().println(ServiceRunner.READY);
        new CountDownLatch(1).await();
      } else {
        ServiceRunner.run(cluster, options, web, status, shutdown, console());
      }
    }
    return ExitStatus.DONE;
  }
}
