package dev.wayfield.streams.topology;

import static java.util.Objects.requireNonNull;

import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Presents one of our processors to Streams. Streams makes a processor before its stores are
 * restored, so ours is made in {@link #init}, where it can have final fields.
 */
final class ProcessorAdapter implements Processor<Void, Record<byte[], byte[]>, Object, Object> {
  interface Factory {
    AbstractProcessor open(InstanceContext instance, ProcessorContext<Object, Object> context);
  }

  /**
   * Goes before each adapter, and wraps the record in one that has the present time. Changelog
   * records take the timestamp of the record being processed, and a broker may refuse one that is
   * too old or too new.
   */
  static final class Restamper
      extends ContextualProcessor<byte[], byte[], Void, Record<byte[], byte[]>> {
    @Override
    public void process(Record<byte[], byte[]> record) {
      context().forward(new Record<>(null, record, context().currentSystemTimeMs()));
    }
  }

  private final InstanceContext instance;
  private final Factory factory;
  private @Nullable AbstractProcessor processor;

  ProcessorAdapter(InstanceContext instance, Factory factory) {
    this.instance = instance;
    this.factory = factory;
  }

  @Override
  public void init(ProcessorContext<Object, Object> context) {
    processor = factory.open(instance, context);
    instance.watermark().retain();
  }

  @Override
  public void process(Record<Void, Record<byte[], byte[]>> wrapped) {
    requireNonNull(processor).onRecord(wrapped.value());
  }

  @Override
  public void close() {
    if (processor != null) {
      processor.close();
      processor = null;
      instance.watermark().release();
    }
  }
}
