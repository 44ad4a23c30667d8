package dev.wayfield.kafka;

import static java.util.stream.Collectors.joining;

import java.security.cert.CertificateException;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.jspecify.annotations.Nullable;

/** Turns Kafka's authentication and authorization errors into one sentence with a remedy. */
public final class SecurityErrors {
  private static final int TOPICS_NAMED = 2;

  private SecurityErrors() {}

  /** Empty if none of the fault's causes is such an error. */
  public static Optional<KafkaUnavailableException> explain(Throwable fault) {
    for (Throwable cause : ExceptionUtils.getThrowableList(fault)) {
      if (cause instanceof AuthenticationException error) {
        return Optional.of(new KafkaUnavailableException(describeLoginFailure(error), fault));
      }
      if (cause instanceof AuthorizationException error) {
        return Optional.of(denied(whatIsDenied(error), fault));
      }
    }
    return Optional.empty();
  }

  /** {@code what} is such as "Write on the topic t". */
  public static KafkaUnavailableException denied(String what, @Nullable Throwable cause) {
    return new KafkaUnavailableException(
        "Kafka denies this principal " + what + "; `wayfield topics` prints the ACLs to add.",
        cause);
  }

  /** Such as "the topics a, b and 3 more". */
  public static String topics(Collection<String> names) {
    int more = names.size() - TOPICS_NAMED;
    return (names.size() == 1 ? "the topic " : "the topics ")
        + names.stream().sorted().limit(TOPICS_NAMED).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  private static String describeLoginFailure(AuthenticationException error) {
    String reason = ExceptionUtils.getRootCause(error).getMessage();
    if (!(error instanceof SslAuthenticationException)) {
      return "Kafka refuses the login (%s); check sasl.mechanism and sasl.jaas.config."
          .formatted(reason);
    }
    return ExceptionUtils.indexOfType(error, CertificateException.class) >= 0
        ? "Kafka shows a certificate that is not trusted (%s); check ssl.truststore.location and the host name."
            .formatted(reason)
        : "Kafka breaks off TLS (%s); check security.protocol and the ssl.keystore settings."
            .formatted(reason);
  }

  private static String whatIsDenied(AuthorizationException error) {
    if (error instanceof TopicAuthorizationException onTopics) {
      Set<String> names = onTopics.unauthorizedTopics();
      return "the use of " + (names.isEmpty() ? "a topic" : topics(names));
    }
    if (error instanceof GroupAuthorizationException onGroup) {
      return "the use of the group "
          + Objects.requireNonNullElse(onGroup.groupId(), "of the service");
    }
    // A producer that may write to no topic at all is refused in the name of the cluster.
    return error instanceof TransactionalIdAuthorizationException
        ? "the use of the service's transactional ids"
        : "the right to write, or to manage the cluster";
  }
}
