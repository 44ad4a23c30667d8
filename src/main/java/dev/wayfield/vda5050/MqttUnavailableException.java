package dev.wayfield.vda5050;

import static java.util.Objects.requireNonNullElse;

import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The MQTT broker is out of reach, or refuses the bridge. */
public final class MqttUnavailableException extends Exception {
  private static final long serialVersionUID = 1;

  MqttUnavailableException(MqttBroker broker, Throwable cause) {
    super("the MQTT broker at " + broker + " " + explain(cause), cause);
  }

  private static String explain(Throwable cause) {
    var refusal = ExceptionUtils.throwableOfType(cause, Mqtt3ConnAckException.class);
    if (refusal != null) {
      return "refuses the connection as %s; check --mqtt-user and the password"
          .formatted(refusal.getMqttMessage().getReturnCode());
    }
    Throwable root = ExceptionUtils.getRootCause(cause);
    String reason = requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    return ExceptionUtils.throwableOfType(cause, SSLException.class) == null
        ? "cannot be used: " + reason
        : "fails the TLS handshake; check --mqtt-ca, the host's name and --mqtt-cert: " + reason;
  }
}
