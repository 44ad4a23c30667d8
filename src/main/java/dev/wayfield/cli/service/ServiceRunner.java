package dev.wayfield.cli.service;

import dev.wayfield.cli.options.HttpOptions;
import dev.wayfield.cli.support.Console;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.web.Viewer;
import dev.wayfield.tools.web.server.HttpSettings;

/** Runs the service and its viewer for {@code serve} and {@code dev}. */
public final class ServiceRunner {
  public static final String READY = "Wayfield is ready";
  static final int HTTP_PORT = 8080;

  private ServiceRunner() {}

  /** Returns when the service is closed, and throws if it fails. */
  static void run(
      Cluster cluster,
      ServiceOptions options,
      HttpSettings web,
      ProcessStatus status,
      ResourceScope shutdown,
      Console console)
      throws Exception {
    // The viewer starts first, so that a port conflict shows before tasks have moved here.
    Viewer viewer = shutdown.open(() -> Viewer.live(web, cluster, status));
    WayfieldService service =
        shutdown.openInterruptibly(() -> WayfieldService.start(cluster, options));
    status.watch(service);
    if (service.awaitReady()) {
      HttpOptions.printAddress(viewer, web, console.out());
      console.out().println(READY);
      service.awaitStop();
    }
  }
}
