package dev.wayfield.streams.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/**
 * The name of one instance, kept in a locked file of the state folder. An instance that restarts
 * after a kill takes the same name. The brokers then give it its old tasks and abort its old
 * transaction at once, with no wait for a timeout.
 */
public final class InstanceIdentity implements AutoCloseable {
  private static final int NAME_BYTES = 36;

  /**
   * Closing any channel of a file drops this process's lock on it, so a file that is locked here
   * must not be opened again.
   */
  private static final Set<Path> LOCKED_IN_THIS_JVM = new HashSet<>();

  private final Path file;
  private final FileChannel lock;
  private final String name;

  private InstanceIdentity(Path file, FileChannel lock) throws IOException {
    this.file = file;
    this.lock = lock;
    if (lock.size() != NAME_BYTES) {
      lock.truncate(0).write(US_ASCII.encode(UUID.randomUUID().toString()), 0);
    }
    ByteBuffer stored = ByteBuffer.allocate(NAME_BYTES);
    lock.read(stored, 0);
    name = US_ASCII.decode(stored.flip()).toString();
  }

  /** Takes the first name in the folder that no running instance has, or makes one. */
  public static InstanceIdentity claim(Path folder) throws IOException {
    Path home = Files.createDirectories(folder).toRealPath();
    synchronized (LOCKED_IN_THIS_JVM) {
      for (int slot = 1; ; slot++) {
        Path file = home.resolve("instance-" + slot);
        if (LOCKED_IN_THIS_JVM.contains(file)) {
          continue;
        }
        FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
        if (channel.tryLock() != null) {
          LOCKED_IN_THIS_JVM.add(file);
          return new InstanceIdentity(file, channel);
        }
        channel.close();
      }
    }
  }

  public String name() {
    return name;
  }

  @Override
  public void close() throws IOException {
    synchronized (LOCKED_IN_THIS_JVM) {
      if (lock.isOpen()) {
        lock.close();
        LOCKED_IN_THIS_JVM.remove(file);
      }
    }
  }
}
