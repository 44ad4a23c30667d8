package dev.wayfield.cli;

import dev.wayfield.client.Cluster;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.web.HttpSettings;
import dev.wayfield.web.Viewer;

/** Runs the service and its viewer for {@code serve} and {@code dev}. */
final class Serving {
  static final String READY = "Wayfield is ready";
  static final int HTTP_PORT = 8080;

  private Serving() {}

  /** Returns when the service is closed, and throws if it fails. */
  static void run(
      Cluster cluster,
      ServiceOptions options,
      HttpSettings web,
      Vitals vitals,
      Lifetime lifetime,
      Console console)
      throws Exception {
    // The viewer comes first, so that a port in use is found before any work has moved here.
    Viewer viewer = lifetime.open(() -> Viewer.live(web, cluster, vitals));
    WayfieldService service =
        lifetime.openInterruptibly(() -> WayfieldService.start(cluster, options));
    vitals.watch(service);
    if (service.awaitReady()) {
      announce(viewer, web, console);
      console.out().println(READY);
      service.awaitStop();
    }
  }

  static void announce(Viewer viewer, HttpSettings web, Console console) {
    String hint = web.token() == null ? "" : "  (add ?token=YOUR_TOKEN)";
    console.out().println("Viewer    " + viewer.address() + hint);
  }
}
