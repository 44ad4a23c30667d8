package dev.wayfield.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * Tells brokers that are down from brokers that are slow. Kafka's clients retry a refused
 * connection until their timeout, and then report both alike.
 */
public final class BootstrapServers {
  private static final String SETTING = CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;
  private static final ConfigDef DEFINITION =
      new ConfigDef().define(SETTING, ConfigDef.Type.LIST, "", ConfigDef.Importance.HIGH, "");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:[\\w.-]+://)?\\[?([\\w.%:-]+)]?:(\\d{1,5})");

  /** A connection that takes longer is left to the Kafka client and its own timeouts. */
  private static final int PROBE_TIMEOUT_MS = 1_000;

  private final List<String> addresses;

  /** Takes the addresses from the settings of any Kafka client. */
  public BootstrapServers(Map<String, ?> settings) {
    addresses = new AbstractConfig(DEFINITION, settings, false).getList(SETTING);
  }

  /**
   * Returns if any address might have a broker.
   *
   * @throws KafkaUnavailableException if each refuses the connection or is an unknown host
   */
  public void checkListening() {
    Optional<String> reason = whyAllAreDown();
    if (reason.isPresent()) {
      throw KafkaUnavailableException.outOfReach(toString(), reason.get(), null);
    }
  }

  /** Opens a connection to each address, until one is not refused. */
  public boolean areAllDown() {
    return whyAllAreDown().isPresent();
  }

  private Optional<String> whyAllAreDown() {
    Set<String> reasons = new TreeSet<>();
    for (String address : addresses) {
      Matcher parts = ADDRESS.matcher(address);
      if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
        // Kafka has its own message for a malformed address.
        return Optional.empty();
      }
      try {
        if (!refuses(parts.group(1), Integer.parseInt(parts.group(2)))) {
          return Optional.empty();
        }
        reasons.add("connection refused");
      } catch (UnknownHostException e) {
        reasons.add("unknown host");
      }
    }
    return reasons.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", reasons));
  }

  private static boolean refuses(String host, int port) throws UnknownHostException {
    for (InetAddress ip : InetAddress.getAllByName(host)) {
      // Kafka's clients use no proxy either.
      try (var socket = new Socket(Proxy.NO_PROXY)) {
        socket.connect(new InetSocketAddress(ip, port), PROBE_TIMEOUT_MS);
        return false;
      } catch (SocketTimeoutException slow) {
        return false;
      } catch (IOException refusedOrNoRoute) {
        // The host may listen on its next address.
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return String.join(",", addresses);
  }
}
