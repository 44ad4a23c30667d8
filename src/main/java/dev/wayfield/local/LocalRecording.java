package dev.wayfield.local;

/** Writes the journal of a {@link LocalRun} to a file. A failure to write ends the recording, and never the run. */
final class LocalRecording implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalRecording.class);

  private final Path file;
  private final OutputStream out;
  private final RecordingWriter writer;
  private long offset;
  private @Nullable IOException failure;

  /** Takes over {@code out}, which writes to {@code file}. */
  LocalRecording(Path file, OutputStream out, List<CheckpointPiece> start) throws IOException {
    this.file = file;
    this.out = out;
    try {
      writer = new RecordingWriter(out, RecordingHeader.newBuilder().setPartitions(1).build(), Planner.REVISION);
      for (CheckpointPiece piece : start) {
        writer.write(new RecordedState(0, piece));
      }
    } catch (IOException e) {
      IOUtils.closeQuietly(out, e::addSuppressed);
      throw e;
    }
  }

  void write(JournalEntry entry, List<Answer> answers) {
    if (failure != null) {
      return;
    }
    try {
      writer.write(Replay.asRecorded(0, offset++, entry, answers));
    } catch (IOException e) {
      failure = e;
      LOG.warn("The recording {} ends here, since it cannot be written: {}", file, e.getMessage());
    }
  }

  /** Completes the file, or throws why it is cut short. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (failure != null) {
        throw failure;
      }
      writer.finish();
      writer.close();
    } catch (IOException e) {
      throw new IOException(file + ": the recording is cut short (" + e.getMessage() + ")", e);
    }
  }
}
