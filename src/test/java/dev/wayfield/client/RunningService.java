package dev.wayfield.client;

import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A service on fresh topics of the shared broker, for the tests of one class. */
public final class RunningService implements BeforeAllCallback, AfterAllCallback {
  private Cluster cluster;
  private WayfieldService service;

  @Override
  public void beforeAll(ExtensionContext context) {
    cluster = SharedCluster.withFreshPrefix();
    service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS);
    service.awaitReady();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    service.close();
  }

  public Cluster cluster() {
    return cluster;
  }
}
