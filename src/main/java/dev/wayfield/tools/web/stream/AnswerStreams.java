package dev.wayfield.tools.web.stream;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.tools.web.server.AsyncResponse;
import dev.wayfield.tools.web.server.QueryParameters;
import dev.wayfield.tools.web.server.Refusals;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * {@code GET /api/answers}. One thread opens the streams, and runs the readers for as long as there
 * are any. Streams that are opened together share one look at Kafka's offsets.
 */
public final class AnswerStreams implements AutoCloseable {
  public static final QueryParameters PARAMETERS =
      QueryParameters.of("from").andMany("agent", "tag", "type");
  public static final int MAX_STREAMS = 2048;

  private static final Logger LOG = LoggerFactory.getLogger(AnswerStreams.class);
  private static final String LAST_EVENT_ID = "Last-Event-ID";
  private static final int CURSOR_EVERY_SECONDS = 15;
  private static final int STOP_SECONDS = 2;

  /**
   * A stream that has been asked for.
   *
   * @param reconnects whether {@code from} is its {@code Last-Event-ID}
   */
  private record Opening(
      AsyncResponse response, AnswerFilter filter, String from, boolean reconnects) {}

  /** The readers of one set of partitions, and their streams. */
  private record Session(
      AnswerPartitions partitions, AnswerFanOut fanOut, List<AnswerReader> readers) {}

  private final Cluster cluster;
  private final Executor executor;
  private final Semaphore permits = new Semaphore(MAX_STREAMS);
  private final BlockingQueue<Opening> openings = new LinkedBlockingQueue<>();
  private final ScheduledExecutorService keeper =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("wayfield-http-streams").daemon(true).build());

  // Only the keeper's thread uses these.
  private @Nullable AnswerLog log;
  private @Nullable Session session;

  /** The executor is the server's own. */
  public AnswerStreams(Cluster cluster, Executor executor) {
    this.cluster = cluster;
    this.executor = executor;
    var unused =
        keeper.scheduleWithFixedDelay(
            this::keepUp, CURSOR_EVERY_SECONDS, CURSOR_EVERY_SECONDS, TimeUnit.SECONDS);
  }

  public void serve(Context request) {
    var filter =
        AnswerFilter.of(
            request.queryParams("agent"), request.queryParams("tag"), request.queryParams("type"));
    String lastId = StringUtils.stripToNull(request.header(LAST_EVENT_ID));
    // A client that reconnects by itself repeats its first address, so the header wins.
    String from = requireNonNullElse(lastId, requireNonNullElse(request.queryParam("from"), "now"));
    AsyncResponse.takeOver(
        request, executor, response -> admit(new Opening(response, filter, from, lastId != null)));
  }

  private void admit(Opening opening) {
    if (!permits.tryAcquire()) {
      refuse(opening, Refusals.busy(Descriptions.grouped(MAX_STREAMS) + " other streams"));
      return;
    }
    var unused = opening.response.done().thenRun(permits::release);
    openings.add(opening);
    try {
      keeper.execute(this::openAll);
    } catch (RejectedExecutionException closed) {
      takeOpenings().forEach(late -> refuse(late, Refusals.stopping()));
    }
  }

  private List<Opening> takeOpenings() {
    List<Opening> taken = new ArrayList<>();
    openings.drainTo(taken);
    return taken;
  }

  private void openAll() {
    List<Opening> batch = takeOpenings();
    if (batch.isEmpty() || keeper.isShutdown()) {
      batch.forEach(opening -> refuse(opening, Refusals.stopping()));
      return;
    }

    AnswerLog.Extent extent;
    try {
      log = log == null ? new AnswerLog(cluster) : log;
      extent = log.extent();
    } catch (RuntimeException e) {
      batch.forEach(opening -> refuse(opening, e));
      return;
    }
    for (Opening opening : batch) {
      try {
        open(opening, extent);
      } catch (RuntimeException e) {
        refuse(opening, e);
      }
    }
  }

  private void open(Opening opening, AnswerLog.Extent extent) {
    long[] offsets = extent.offsets(opening.from, opening.filter);
    AnswerFanOut fanOut = sessionOn(extent).fanOut;
    var subscription = new Subscription(opening.filter, new EventStream(opening.response), offsets);
    fanOut.add(subscription);
    var unused = opening.response.done().thenRunAsync(() -> fanOut.remove(subscription), executor);
  }

  /**
   * An EventSource gives up for good on any status but 200. So one that reconnects, and only needs
   * to try again later, gets a stream that ends at once.
   */
  private static void refuse(Opening opening, Exception failure) {
    HttpResponseException refusal = Refusals.of(failure);
    if (opening.reconnects && refusal.getStatus() == HttpStatus.SERVICE_UNAVAILABLE.getCode()) {
      new EventStream(opening.response).fail(opening.from, refusal);
    } else {
      opening.response.refuse(refusal);
    }
  }

  private Session sessionOn(AnswerLog.Extent extent) {
    endIfOutdated(extent.partitions);
    if (session == null) {
      var fanOut = new AnswerFanOut(extent.partitions, extent.ends);
      session =
          new Session(
              extent.partitions,
              fanOut,
              List.of(
                  new HeadReader(cluster, extent, fanOut),
                  new CatchUpReader(cluster, extent, fanOut)));
      session.readers.forEach(AnswerReader::start);
    }
    return session;
  }

  private void keepUp() {
    if (log == null || session == null || session.fanOut.isEmpty()) {
      disconnect();
      return;
    }
    session.fanOut.sendCursors();
    try {
      endIfOutdated(log.partitions());
    } catch (KafkaException e) {
      LOG.debug("Kafka is out of reach, and the streams wait for it", e);
    }
  }

  private void endIfOutdated(AnswerPartitions present) {
    if (session != null && (session.fanOut.hasEnded() || !session.partitions.equals(present))) {
      endSession(
          new ServiceUnavailableResponse("The answer topics have changed; resume the stream."));
    }
  }

  private void endSession(HttpResponseException reason) {
    if (session != null) {
      session.fanOut.end(reason);
      session.readers.forEach(AnswerReader::stop);
      session = null;
    }
  }

  private void disconnect() {
    endSession(Refusals.stopping());
    if (log != null) {
      log.close();
      log = null;
    }
  }

  /** Ends every stream, each with its position. */
  @Override
  public void close() {
    if (keeper.isShutdown()) {
      return;
    }
    keeper.execute(this::disconnect);
    keeper.shutdown();
    try {
      if (permits.tryAcquire(MAX_STREAMS, STOP_SECONDS, TimeUnit.SECONDS)) {
        permits.release(MAX_STREAMS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
