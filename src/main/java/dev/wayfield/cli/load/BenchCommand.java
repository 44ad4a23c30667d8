package dev.wayfield.cli.load;

import static dev.wayfield.cli.support.CommandException.requireBetween;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.ServeOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.tools.bench.CheckFailedException;
import dev.wayfield.tools.bench.LoadTest;
import dev.wayfield.tools.bench.LoadTestResult;
import dev.wayfield.tools.bench.Workload;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    header = "Measure latency and throughput through Kafka.",
    description = {
      "Times each position's next step at a fixed rate, and then sends as fast as answers come. It uses an embedded broker unless a flag or --config gives the address of a cluster. There it runs a service of its own under a new prefix, and deletes that afterwards.",
      ""
    })
public final class BenchCommand extends AbstractCommand {
  private static final int MAX_INSTANCES = 64;

  @Mixin private WorkloadOptions workloadOptions = new WorkloadOptions();

  @Option(
      names = "--baseline",
      description = "Also measure a bare topology with the same hops and writes, and no work.")
  private boolean baseline;

  @Option(
      names = "--deployed",
      description =
          "Drive the service that runs on the cluster, with a map and agents that are removed afterwards.")
  private boolean deployed;

  @Option(
      names = "--instances",
      paramLabel = "N",
      description = "Instances of the service, all in this process. Default: 1.")
  private int instances = 1;

  @Option(names = "--json", description = "Print the figures as one JSON object.")
  private boolean json;

  @Mixin private ServeOptions serviceFlags = new ServeOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws Exception {
    checkFlags();
    ServiceOptions options = serviceFlags.options();
    Workload workload = workloadOptions.workload(!deployed);
    var test = new LoadTest(workload, err()::println);
    var cleanedUp = new CountDownLatch(1);
    try (var shutdown = new ResourceScope()) {
      Cluster cluster = cluster(shutdown);
      try {
        shutdown.open(
            () ->
                () -> {
                  test.stop();
                  cleanedUp.await();
                });
        var report = new BenchReport(workload, run(test, cluster, options));
        if (json) {
          out().println(report.toJson());
        } else {
          report.print(out());
        }
      } catch (CancellationException stopped) {
        note("stopped before the end, so there are no figures");
      } finally {
        cleanedUp.countDown();
      }
    }
    return ExitStatus.DONE;
  }

  private LoadTestResult run(LoadTest test, Cluster cluster, ServiceOptions options)
      throws IOException {
    try {
      return deployed
          ? test.onDeployed(cluster)
          : test.onItsOwn(serviceFlags.applyTo(cluster, null), options, instances, baseline);
    } catch (CheckFailedException e) {
      throw new CommandException(ExitStatus.NEGATIVE, String.valueOf(e.getMessage()), e);
    }
  }

  private Cluster cluster(ResourceScope shutdown) throws Exception {
    if (deployed || clusterOptions.namesACluster()) {
      return clusterOptions.connect();
    }
    String prefix = clusterOptions.cluster().topics().prefix();
    err().println("Starting an embedded Kafka broker and schema registry.");
    return shutdown
        .open(EmbeddedCluster::start)
        .cluster()
        .withSettings(clusterOptions.given())
        .withPrefix(prefix);
  }

  private void checkFlags() {
    requireBetween("--instances", instances, 1, MAX_INSTANCES);
    Stream<String> serviceOnly =
        Stream.concat(
            Stream.of("--baseline", "--instances"),
            CommandSpec.forAnnotatedObject(new ServeOptions()).options().stream()
                .map(OptionSpec::longestName));
    serviceOnly
        .filter(flag -> deployed && spec.commandLine().getParseResult().hasMatchedOption(flag))
        .findFirst()
        .ifPresent(
            flag -> {
              throw CommandException.badInput(
                  flag + " is for a service that bench starts, not --deployed");
            });
  }
}
