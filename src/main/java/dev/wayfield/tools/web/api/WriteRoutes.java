package dev.wayfield.tools.web.api;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.tools.web.server.HttpExchanges;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.GatewayTimeoutResponse;
import io.javalin.http.HttpStatus;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** The routes that write to the topics. They connect to Kafka when first used. */
public final class WriteRoutes implements AutoCloseable {
  /** Longer than a request may wait in the service, so that its EXPIRED gets through. */
  private static final int WAIT_SECONDS = 40;

  /** Where an event was written. */
  record Receipt(String topic, int partition, long offset) {}

  private final Cluster cluster;
  private @Nullable WayfieldClient client;
  private @Nullable EventSender sender;

  public WriteRoutes(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Sends one event. A map change is answered with its status, and the others with a receipt. */
  public Object event(Context request) throws IOException, InterruptedException {
    EventRecord event = EventJson.parse(HttpExchanges.body(request));
    if (event instanceof MapChange change && change.getPart() == null) {
      return json(await(client().sendChange(change)));
    }
    RecordMetadata written = await(sender().send(event));
    request.status(HttpStatus.ACCEPTED);
    return new Receipt(written.topic(), written.partition(), written.offset());
  }

  /** Asks once for a route, and answers with the full path. */
  public Object route(Context request) throws IOException, InterruptedException {
    RouteRequest asked = EventJson.parse(HttpExchanges.body(request), RouteRequest.class);
    if (asked.getFollow() || asked.getCancel()) {
      throw new BadRequestResponse("This answers once; send trips and cancels to /api/events.");
    }
    return json(await(client().route(asked)));
  }

  private static RawValue json(EventRecord event) {
    return new RawValue(EventJson.format(event));
  }

  private static <T> T await(CompletableFuture<T> reply) throws InterruptedException {
    try {
      return reply.orTimeout(WAIT_SECONDS, TimeUnit.SECONDS).get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof TimeoutException) {
        throw new GatewayTimeoutResponse(
            "No answer came in "
                + WAIT_SECONDS
                + " s; is the service running? The event may still take effect.");
      }
      if (cause instanceof RecordTooLargeException || cause instanceof IllegalArgumentException) {
        throw new BadRequestResponse("The event cannot be sent: " + cause.getMessage());
      }
      throw new ServiceUnavailableResponse("The event was not sent: " + cause.getMessage());
    }
  }

  private synchronized WayfieldClient client() {
    if (client == null) {
      client = WayfieldClient.connect(cluster);
    }
    return client;
  }

  private synchronized EventSender sender() {
    if (sender == null) {
      sender = EventClients.sender(cluster);
    }
    return sender;
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
    if (sender != null) {
      sender.close();
    }
  }
}
