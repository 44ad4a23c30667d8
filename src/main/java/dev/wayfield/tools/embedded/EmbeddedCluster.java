package dev.wayfield.tools.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.wayfield.client.Cluster;
import dev.wayfield.kafka.Closeables;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A Kafka broker and a schema registry in this JVM. Close it after all that uses it. */
public final class EmbeddedCluster implements AutoCloseable {
  /** What to close, the latest first. */
  private final Deque<AutoCloseable> opened;

  private final Path scratch;
  private final DevelopmentRegistry registry;
  private final EmbeddedBroker broker;

  private EmbeddedCluster(
      int kafkaPort, int registryPort, @Nullable Path data, Deque<AutoCloseable> opened)
      throws IOException {
    this.opened = opened;
    Path temporary = Files.createTempDirectory("wayfield-");
    opened.push(() -> PathUtils.deleteDirectory(temporary));
    scratch = temporary;
    Path home = data == null ? scratch : Files.createDirectories(data.toAbsolutePath());
    var lockFile = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
    opened.push(lockFile);
    if (!tryLock(lockFile)) {
      throw new StartException("Another Wayfield is using the data folder " + home + ".", null);
    }
    registry = DevelopmentRegistry.start(registryPort, home.resolve("schemas.json"));
    opened.push(registry);
    broker = new EmbeddedBroker(kafkaPort, home.resolve("kafka"));
    opened.push(broker);
  }

  /** Starts on free ports, and keeps nothing. */
  public static EmbeddedCluster start() {
    return start(0, 0, null);
  }

  /**
   * Returns once both servers answer. A port of 0 takes a free one.
   *
   * @param data where topics and schema ids outlast a stop; null to keep nothing
   * @throws StartException if a port is taken or the folder cannot be used
   */
  public static EmbeddedCluster start(int kafkaPort, int registryPort, @Nullable Path data) {
    Deque<AutoCloseable> opened = new ArrayDeque<>();
    try {
      return new EmbeddedCluster(kafkaPort, registryPort, data, opened);
    } catch (IOException e) {
      closeAll(opened);
      throw new StartException(
          "The data folder is not a folder that can be written: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      closeAll(opened);
      throw e;
    }
  }

  private static boolean tryLock(FileChannel file) throws IOException {
    try {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    }
  }

  public Cluster cluster() {
    return Cluster.at(bootstrapServers(), registryUrl());
  }

  public String bootstrapServers() {
    return broker.address();
  }

  public String registryUrl() {
    return registry.url();
  }

  /** A folder that is deleted on close, whether or not there is a data folder. */
  public Path scratchDirectory() {
    return scratch;
  }

  @Override
  public synchronized void close() {
    closeAll(opened);
  }

  private static void closeAll(Deque<AutoCloseable> opened) {
    while (!opened.isEmpty()) {
      Closeables.closeQuietly(opened.pop(), "the embedded cluster");
    }
  }
}
