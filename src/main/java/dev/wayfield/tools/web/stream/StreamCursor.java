package dev.wayfield.tools.web.stream;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.GoneResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.IntToLongFunction;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.TopicPartition;

/**
 * The text form of a stream's position: the next offset to read in each slot. It is URL-safe Base64
 * of a version, the topics' identity, and for each topic a count and its offsets, all as Avro's
 * variable-length numbers. Clients keep these across upgrades, so a new form needs a new version.
 */
final class StreamCursor {
  private static final int VERSION = 1;

  private StreamCursor() {}

  static String format(AnswerPartitions partitions, IntToLongFunction offsetOfSlot) {
    byte[] bytes = new byte[10 * (2 + AnswerTopic.values().length + partitions.size())];
    int length = BinaryData.encodeInt(VERSION, bytes, 0);
    length += BinaryData.encodeInt(partitions.identity(), bytes, length);
    int slot = 0;
    for (AnswerTopic topic : AnswerTopic.values()) {
      int count = partitions.count(topic);
      length += BinaryData.encodeInt(count, bytes, length);
      for (int i = 0; i < count; i++) {
        length += BinaryData.encodeLong(offsetOfSlot.applyAsLong(slot++), bytes, length);
      }
    }
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(bytes, length));
  }

  /** A partition that was added since is read from offset 0. */
  static long[] parse(String text, AnswerPartitions partitions) {
    long[] offsets = new long[partitions.size()];
    try {
      BinaryDecoder in =
          DecoderFactory.get().binaryDecoder(Base64.getUrlDecoder().decode(text), null);
      if (in.readInt() != VERSION) {
        throw malformed();
      }
      boolean sameTopics = in.readInt() == partitions.identity();
      for (AnswerTopic topic : AnswerTopic.values()) {
        int count = in.readInt();
        sameTopics &= count <= partitions.count(topic);
        for (int i = 0; i < count; i++) {
          long offset = in.readLong();
          if (sameTopics) {
            offsets[partitions.firstSlot(topic) + i] = offset;
          }
        }
      }
      if (!in.isEnd()) {
        throw malformed();
      }
      if (!sameTopics) {
        throw gone("is from another deployment, or from topics that have been made anew");
      }
      return offsets;
    } catch (IOException | IllegalArgumentException e) {
      throw malformed();
    }
  }

  static GoneResponse gone(String why) {
    return new GoneResponse(
        "The stream's position "
            + why
            + ", so answers may be missing. Open a new stream, and ask again for what you need.");
  }

  static GoneResponse expired(TopicPartition partition) {
    return gone("is no longer in " + partition.topic());
  }

  private static BadRequestResponse malformed() {
    return new BadRequestResponse(
        "A stream starts from 'now', from 'earliest', or from the whole id of one of its events.");
  }
}
