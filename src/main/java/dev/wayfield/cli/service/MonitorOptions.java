package dev.wayfield.cli.service;

import dev.wayfield.cli.options.PortConverter;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.tools.web.server.MonitorServer;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give the health checks and the metrics a port of their own. */
public final class MonitorOptions {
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

  /** Call this first, so that probes are answered throughout startup and shutdown. */
  public ProcessStatus open(ResourceScope shutdown, PrintWriter out) throws Exception {
    ProcessStatus status = shutdown.open(ProcessStatus::new);
    if (port != null) {
      int chosen = port;
      out.println(
          "Monitor   " + shutdown.open(() -> new MonitorServer(host, chosen, status)).address());
    }
    return status;
  }
}
