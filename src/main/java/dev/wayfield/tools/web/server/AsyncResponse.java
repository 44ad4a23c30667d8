package dev.wayfield.tools.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A response that any thread may write at any time, with none waiting for the caller to read.
 *
 * <p>Jetty ends a request by itself when its connection fails, and then recycles its objects. So
 * they are touched only under this object's lock, and never after the end.
 */
public final class AsyncResponse {
  private final HttpServletResponse response;
  private final AsyncContext async;
  private final Executor executor;
  private final CompletableFuture<Void> done = new CompletableFuture<>();
  private final List<byte[]> queued = new ArrayList<>();
  private int queuedBytes;
  private boolean unflushed;
  private boolean ending;
  private boolean finished;

  private @Nullable ServletOutputStream out;

  private AsyncResponse(Context request, Executor executor) {
    response = request.res();
    async = request.req().getAsyncContext();
    this.executor = executor;
  }

  /**
   * Takes a request out of Javalin's hands. The handler throws nothing, and sees to it that the
   * response ends.
   */
  public static void takeOver(Context request, Executor executor, Consumer<AsyncResponse> handler) {
    request.future(
        () -> {
          var response = new AsyncResponse(request, executor);
          response.async.addListener(response.new Listener());
          handler.accept(response);
          // If this completed, Javalin would go on with a request that may have been recycled.
          return new CompletableFuture<Void>();
        });
  }

  /** Sends a whole response. */
  public synchronized void send(int status, String contentType, byte[] body) {
    if (!finished) {
      response.setContentLength(body.length);
    }
    begin(status, contentType, Refusals.headers(status));
    write(body);
    end();
  }

  public void refuse(Throwable failure) {
    HttpResponseException refusal = Refusals.of(failure);
    send(refusal.getStatus(), ContentType.JSON, Refusals.json(refusal).getBytes(UTF_8));
  }

  /** Starts a response whose body is to follow. */
  public synchronized void begin(int status, String contentType, Map<String, String> headers) {
    if (finished) {
      return;
    }
    try {
      response.setStatus(status);
      response.setContentType(contentType);
      response.setHeader(Header.CACHE_CONTROL, "no-store");
      headers.forEach(response::setHeader);
      out = response.getOutputStream();
      out.setWriteListener(new Listener());
    } catch (IOException | IllegalStateException callerHasGone) {
      finish();
    }
  }

  /** Completes once all is written or the caller has gone. It never fails. */
  public CompletableFuture<Void> done() {
    return done;
  }

  /** Queues bytes until the next {@link #flush}. After {@link #end} they are dropped. */
  public synchronized void write(byte[] bytes) {
    if (!ending) {
      queued.add(bytes);
      queuedBytes += bytes.length;
    }
  }

  /** What is queued behind the one write that may be under way. */
  public synchronized int queuedBytes() {
    return queuedBytes;
  }

  /** Sends what the socket takes now. The rest follows by itself. */
  public synchronized void flush() {
    try {
      while (!finished && out != null && out.isReady()) {
        if (!queued.isEmpty()) {
          unflushed = true;
          out.write(takeQueued());
        } else if (unflushed) {
          unflushed = false;
          out.flush();
        } else if (ending) {
          finish();
        } else {
          return;
        }
      }
    } catch (IOException | IllegalStateException callerHasGone) {
      finish();
    }
  }

  /** Ends the response after what is queued. */
  public synchronized void end() {
    ending = true;
    flush();
  }

  private byte[] takeQueued() {
    var all = ByteBuffer.allocate(queuedBytes);
    queued.forEach(all::put);
    queued.clear();
    queuedBytes = 0;
    return all.array();
  }

  private synchronized void finish() {
    if (!finished) {
      finished = true;
      ending = true;
      queued.clear();
      queuedBytes = 0;
      try {
        // Not on this thread, which may be one of Kafka's, or hold a lock.
        executor.execute(this::complete);
      } catch (RejectedExecutionException serverHasStopped) {
        done.complete(null);
      }
    }
  }

  private void complete() {
    try {
      async.complete();
    } catch (IllegalStateException e) { // Jetty has ended it already.
    } finally {
      done.complete(null);
    }
  }

  private final class Listener implements WriteListener, AsyncListener {
    @Override
    public void onWritePossible() {
      flush();
    }

    @Override
    public void onError(Throwable callerHasGone) {
      finish();
    }

    @Override
    public void onError(AsyncEvent event) {
      finish();
      // Left to Jetty, this would bring an error page and a warning in the log.
      complete();
    }

    @Override
    public void onComplete(AsyncEvent event) {
      finish();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      finish();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
  }
}
