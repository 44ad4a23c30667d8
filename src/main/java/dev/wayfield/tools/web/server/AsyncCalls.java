package dev.wayfield.tools.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.internal.Descriptions;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Serves calls that wait: for their body, for Kafka, or for the caller to read the reply. None
 * holds a thread meanwhile, so what bounds them is their number and the bytes that they hold.
 */
public final class AsyncCalls {
  public static final int MAX_CALLS = 4096;

  private static final long MAX_HELD_BYTES = 64 << 20;

  /** Starts a call. It may throw a refusal, or fail the future with one. */
  public interface Route {
    CompletableFuture<Reply> reply(Context request) throws IOException;
  }

  /** A route that is given the request's body as text. */
  public interface BodyRoute {
    CompletableFuture<Reply> reply(Context request, String body);
  }

  private interface Start {
    CompletableFuture<Reply> reply(Call call) throws IOException;
  }

  private final Executor executor;
  private int calls;
  private long heldBytes;

  /** The executor is the server's own. */
  public AsyncCalls(Executor executor) {
    this.executor = executor;
  }

  public Handler serving(Route route) {
    return handler(call -> route.reply(call.request));
  }

  public Handler servingBody(BodyRoute route) {
    return handler(call -> call.body().thenCompose(body -> route.reply(call.request, body)));
  }

  /** Gives the calls that are under way a moment to send their replies. */
  public synchronized void awaitIdle(Duration most) {
    long deadline = System.nanoTime() + most.toNanos();
    try {
      while (calls > 0 && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Handler handler(Start start) {
    return request ->
        AsyncResponse.takeOver(
            request, executor, response -> new Call(request).run(start, response));
  }

  private final class Call {
    private final Context request;
    private long bytes;
    private boolean open;

    Call(Context request) {
      this.request = request;
    }

    void run(Start start, AsyncResponse response) {
      CompletableFuture<Reply> reply;
      try {
        enter();
        reply = start.reply(this);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        reply = CompletableFuture.failedFuture(e);
      }
      // Leaves the thread that completed the future, which may be one of Kafka's.
      var unused =
          reply
              .handleAsync(
                  (value, failure) -> {
                    if (failure == null) {
                      send(value, response);
                    } else {
                      response.refuse(failure);
                    }
                    return response;
                  },
                  executor)
              .thenCompose(AsyncResponse::done)
              .whenComplete((sent, failure) -> leave());
    }

    CompletableFuture<String> body() throws IOException {
      return BodyReader.read(request, this::holdOrRefuse)
          .thenApply(
              packed -> {
                String text = HttpExchanges.decode(packed);
                holdOrRefuse(Math.max(0, text.length() - packed.length));
                return text;
              });
    }

    private void send(Reply reply, AsyncResponse response) {
      try {
        byte[] body = reply.body().call().getBytes(UTF_8);
        // The work is done, so a reply is never refused. It keeps new calls out until it is read.
        hold(body.length);
        response.send(reply.status(), reply.contentType(), body);
      } catch (Exception | OutOfMemoryError e) {
        response.refuse(e);
      }
    }

    private void enter() {
      synchronized (AsyncCalls.this) {
        if (calls >= MAX_CALLS) {
          throw Refusals.busy(Descriptions.grouped(MAX_CALLS) + " other calls");
        }
        holdOrRefuse(0);
        calls++;
        open = true;
      }
    }

    private void holdOrRefuse(int more) {
      synchronized (AsyncCalls.this) {
        if (heldBytes + more > MAX_HELD_BYTES) {
          throw Refusals.busy((MAX_HELD_BYTES >> 20) + " MiB of other bodies and replies");
        }
        hold(more);
      }
    }

    private void hold(int more) {
      synchronized (AsyncCalls.this) {
        if (open) {
          bytes += more;
          heldBytes += more;
        }
      }
    }

    private void leave() {
      synchronized (AsyncCalls.this) {
        if (open) {
          open = false;
          heldBytes -= bytes;
          calls--;
          AsyncCalls.this.notifyAll();
        }
      }
    }
  }
}
