package dev.wayfield.cli;

import dev.wayfield.web.Monitor;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give the health checks and the metrics a port of their own. */
final class MonitorOptions {
  private static final String ALL_ADDRESSES = "0.0.0.0";

  @Option(
      names = "--monitor-port",
      paramLabel = "PORT",
      defaultValue = "${env:WAYFIELD_MONITOR_PORT}",
      converter = PortConverter.class,
      description =
          "Also serve /health/live, /health/ready and /metrics here, with no token and no viewer"
              + " (WAYFIELD_MONITOR_PORT).")
  private @Nullable Integer port;

  @Option(
      names = "--monitor-host",
      paramLabel = "ADDRESS",
      defaultValue = "${env:WAYFIELD_MONITOR_HOST:-" + ALL_ADDRESSES + "}",
      description = "The address of that port (WAYFIELD_MONITOR_HOST; default: all).")
  private String host = ALL_ADDRESSES;

  /** Call it first, so that probes are answered all through the start and the stop. */
  Vitals open(Lifetime lifetime, PrintWriter out) throws Exception {
    Vitals vitals = lifetime.open(Vitals::new);
    if (port != null) {
      int chosen = port;
      out.println("Monitor   " + lifetime.open(() -> new Monitor(host, chosen, vitals)).address());
    }
    return vitals;
  }
}
