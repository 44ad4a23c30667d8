package dev.wayfield.vda5050;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import com.hivemq.client.mqtt.mqtt3.message.subscribe.suback.Mqtt3SubAckReturnCode;
import dev.wayfield.vda5050.message.MessageParser;
import dev.wayfield.vda5050.vehicle.BridgeOutbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One connection to the broker, with a clean session. Once it is lost it stays lost, and what it
 * has not sent is never sent: an order that a library kept for later could be out of date by then.
 */
final class MqttConnection implements AutoCloseable {
  private static final int KEEP_ALIVE_SECONDS = 15;
  private static final int PATIENCE_SECONDS = 60;

  private final Mqtt3AsyncClient client;

  /** The broker closes any other connection with the same {@code clientId}. */
  MqttConnection(MqttBroker broker, String clientId, List<String> prefixes, MqttInbox inbox)
      throws MqttUnavailableException, InterruptedException {
    client = broker.client(clientId).buildAsync();
    client.publishes(MqttGlobalPublishFilter.ALL, message -> deliver(message, inbox));
    try {
      client
          .connectWith()
          .cleanSession(true)
          .keepAlive(KEEP_ALIVE_SECONDS)
          .send()
          .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      for (String prefix : prefixes) {
        for (String topic : MessageParser.TOPICS) {
          subscribe(
              prefix + "/+/+/" + topic,
              topic.equals("connection") ? MqttQos.AT_LEAST_ONCE : MqttQos.AT_MOST_ONCE);
        }
      }
    } catch (ExecutionException | TimeoutException | IOException e) {
      close();
      throw new MqttUnavailableException(broker, e);
    } catch (InterruptedException e) {
      close();
      throw e;
    }
  }

  private void subscribe(String filter, MqttQos qos)
      throws InterruptedException, ExecutionException, TimeoutException, IOException {
    var reply =
        client
            .subscribeWith()
            .topicFilter(filter)
            .qos(qos)
            .send()
            .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    if (reply.getReturnCodes().contains(Mqtt3SubAckReturnCode.FAILURE)) {
      throw new IOException("it refuses the subscription to " + filter);
    }
  }

  private static void deliver(Mqtt3Publish message, MqttInbox inbox) {
    inbox.add(
        message.getTopic().toString(),
        message.getPayload().orElse(ByteBuffer.allocate(0)),
        message.isRetain());
  }

  boolean isOpen() {
    return client.getState().isConnected();
  }

  /** At QoS 0, as the standard has it. A loss is noticed by the missing echo. */
  void publish(BridgeOutbox.Publication message) {
    var unused = client.publishWith().topic(message.topic()).payload(message.payload()).send();
  }

  @Override
  public void close() {
    var unused = client.disconnect();
  }
}
