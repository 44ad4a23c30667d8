package dev.wayfield.tools.web;

import dev.wayfield.tools.web.server.HttpSettings;
import java.util.List;

/** The settings of a server that is open to this machine alone. */
public final class TestHttpSettings {
  private TestHttpSettings() {}

  /** Port 0 takes a free one. */
  public static HttpSettings loopback(int port) {
    return new HttpSettings(HttpSettings.LOOPBACK, port, null, List.of(), false);
  }
}
