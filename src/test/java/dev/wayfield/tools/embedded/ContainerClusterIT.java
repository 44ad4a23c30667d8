package dev.wayfield.tools.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import org.junit.jupiter.api.Test;

class ContainerClusterIT {
  @Test
  void confluentsRegistryTakesOurSchemasAndTheDoctorFindsNoFault() {
    assumeTrue(
        SharedCluster.CHOICE.equals("containers"),
        "it needs a Docker engine, and -Dwayfield.cluster=containers");
    Cluster cluster = SharedCluster.withFreshPrefix();
    WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS);

    Cli.Result report = Cli.runAt(cluster, "doctor");
    assertThat(report.out()).containsPattern("OK +schemas").containsPattern("OK +transactions");
    assertThat(report.status()).as(report.out()).isZero();
  }
}
