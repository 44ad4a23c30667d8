package dev.wayfield.cli;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.WayfieldService;

/** Runs the service for {@code serve} and {@code dev}. */
final class Serving {
  static final String READY = "Wayfield is ready";

  private Serving() {}

  /** Returns when the service is closed, and throws if it fails. */
  static void run(Cluster cluster, ServiceFlags flags, Lifetime lifetime, Console console)
      throws Exception {
    WayfieldService service = lifetime.open(() -> WayfieldService.start(cluster, flags.options()));
    if (service.awaitReady()) {
      console.out().println(READY);
      service.awaitStop();
    }
  }
}
