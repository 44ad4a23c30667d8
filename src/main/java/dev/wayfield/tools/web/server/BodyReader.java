package dev.wayfield.tools.web.server;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.RequestTimeoutResponse;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Collects a request's body as it arrives, with no thread waiting for it. */
final class BodyReader implements ReadListener {
  private static final int CHUNK_BYTES = 8192;
  private static final int WAIT_SECONDS = 60;

  private final ServletInputStream in;
  private final IntConsumer onBytes;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CompletableFuture<byte[]> body = new CompletableFuture<>();

  private BodyReader(ServletInputStream in, IntConsumer onBytes) {
    this.in = in;
    this.onBytes = onBytes;
  }

  /** {@code onBytes} is told the size of each piece, and may throw to refuse the body. */
  static CompletableFuture<byte[]> read(Context request, IntConsumer onBytes) throws IOException {
    HttpExchanges.refuseOverLimit(request.req().getContentLengthLong());
    var reader = new BodyReader(request.req().getInputStream(), onBytes);
    reader.in.setReadListener(reader);
    return reader
        .body
        .orTimeout(WAIT_SECONDS, TimeUnit.SECONDS)
        .exceptionallyCompose(
            failure ->
                CompletableFuture.failedFuture(
                    failure instanceof TimeoutException
                        ? new RequestTimeoutResponse("The body did not arrive in time.")
                        : failure));
  }

  @Override
  public void onDataAvailable() throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    try {
      while (!body.isDone() && in.isReady()) {
        int count = in.read(chunk);
        if (count < 0) {
          return;
        }
        HttpExchanges.refuseOverLimit(bytes.size() + count);
        onBytes.accept(count);
        bytes.write(chunk, 0, count);
      }
    } catch (HttpResponseException refusal) {
      body.completeExceptionally(refusal);
    }
  }

  @Override
  public void onAllDataRead() {
    body.complete(bytes.toByteArray());
  }

  @Override
  public void onError(Throwable failure) {
    body.completeExceptionally(
        ExceptionUtils.indexOfType(failure, TimeoutException.class) >= 0
            ? new TimeoutException()
            : new BadRequestResponse("The body broke off."));
  }
}
