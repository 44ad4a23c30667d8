package dev.wayfield.cli.service;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.HttpOptions;
import dev.wayfield.cli.options.ServeOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.tools.web.server.HttpSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    header = "Run the service on your Kafka cluster.",
    description = {
      "Creates the topics that are missing, checks the others, registers the schemas, and prints"
          + " 'Wayfield is ready'. Instances with the same prefix share the work. Ctrl-C or SIGTERM"
          + " hands this one's share to the others."
    })
public final class ServeCommand extends AbstractCommand {
  @Mixin private final ClusterOptions clusterOptions = new ClusterOptions();

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      defaultValue = "${env:WAYFIELD_STATE_DIR}",
      description =
          "Holds this instance's name, which makes a start after a crash quick. All else is in Kafka (WAYFIELD_STATE_DIR; default: a temporary folder).")
  private @Nullable Path stateDirectory;

  @Mixin private final ServeOptions flags = new ServeOptions();
  @Mixin private final HttpOptions http = new HttpOptions();
  @Mixin private final MonitorOptions monitor = new MonitorOptions();

  @Override
  public Integer call() throws Exception {
    ServiceOptions options = flags.options();
    HttpSettings web = http.settings(ServiceRunner.HTTP_PORT);
    try (var shutdown = new ResourceScope()) {
      ProcessStatus status = monitor.open(shutdown, out());
      Cluster cluster = flags.applyTo(clusterOptions.connect(), stateDirectory);
      ServiceRunner.run(cluster, options, web, status, shutdown, console());
    }
    return ExitStatus.DONE;
  }
}
