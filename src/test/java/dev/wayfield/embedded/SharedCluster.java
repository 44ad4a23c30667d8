package dev.wayfield.embedded;

import dev.wayfield.client.Cluster;
import java.util.UUID;

/** One embedded cluster for all the tests of a JVM, started on first use. */
public final class SharedCluster {
  private static final EmbeddedCluster EMBEDDED = EmbeddedCluster.start();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(EMBEDDED::close));
  }

  private SharedCluster() {}

  /** A deployment that no other test sees. Its topics do not exist yet. */
  public static Cluster withFreshPrefix() {
    return EMBEDDED.cluster().withPrefix("t" + UUID.randomUUID().toString().substring(0, 8) + ".");
  }
}
