package dev.wayfield.tools.doctor;

import static dev.wayfield.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;

import dev.wayfield.deployment.DeploymentSpec;
import dev.wayfield.kafka.admin.TopicAdmin;
import dev.wayfield.tools.doctor.Finding.Result;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Whether the brokers will take the service's transactions and its timeouts. It begins none. */
final class TransactionChecks {
  private static final String CHECK = "transactions";

  private final Admin admin;
  private final DeploymentSpec spec;
  private final FindingCollector findings;

  TransactionChecks(Admin admin, DeploymentSpec spec, FindingCollector findings) {
    this.admin = admin;
    this.spec = spec;
    this.findings = findings;
  }

  /** {@code service} holds the service's settings for Kafka Streams. */
  void run(Collection<Node> brokers, Map<String, Object> service) {
    var any = new ConfigResource(ConfigResource.Type.BROKER, brokers.iterator().next().idString());
    Map<String, String> broker =
        TopicAdmin.settingsIn(
            requireNonNull(admin.describeConfigs(List.of(any)).values().get(any)));
    checkTimeout(service, "session.timeout.ms", broker, "group.min.session.timeout.ms", Math::max);
    Object guarantee = service.get("processing.guarantee");
    if ("at_least_once".equals(guarantee)) {
      findings.otherwiseOk(CHECK, "not needed, with processing.guarantee=" + guarantee);
      return;
    }
    checkTimeout(
        service, "transaction.timeout.ms", broker, "transaction.max.timeout.ms", Math::min);
    try {
      await(admin.describeTransactions(List.of(spec.transactionalIdPrefix() + "doctor")).all());
    } catch (TransactionalIdNotFoundException expected) {
      findings.otherwiseOk(
          CHECK,
          "a coordinator answers for the ids that begin with " + spec.transactionalIdPrefix());
    } catch (TransactionalIdAuthorizationException e) {
      findings.denied(
          CHECK, "the transactional ids that begin with " + spec.transactionalIdPrefix());
    } catch (TimeoutException e) {
      findings.add(
          CHECK,
          Result.FAIL,
          "no coordinator answers; the brokers' transaction.state.log.replication.factor and transaction.state.log.min.isr must not be over their number, which is "
              + brokers.size());
    } catch (UnsupportedVersionException e) {
      findings.add(CHECK, Result.SKIP, "these brokers do not describe transactions");
    }
  }

  private void checkTimeout(
      Map<String, Object> service,
      String serviceSetting,
      Map<String, String> broker,
      String brokerSetting,
      IntBinaryOperator clamp) {
    String bound = broker.get(brokerSetting);
    Object given = service.get(serviceSetting);
    if (bound == null || given == null) {
      return;
    }
    var timeoutMs = (Integer) ConfigDef.parseType(serviceSetting, given, ConfigDef.Type.INT);
    if (clamp.applyAsInt(timeoutMs, Integer.parseInt(bound)) != timeoutMs) {
      findings.add(
          CHECK,
          Result.FAIL,
          "the service's %s of %d is past the brokers' %s; set it to %s in --config"
              .formatted(serviceSetting, timeoutMs, brokerSetting, bound));
    }
  }
}
