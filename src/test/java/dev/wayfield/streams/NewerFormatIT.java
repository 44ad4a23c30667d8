package dev.wayfield.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.deployment.InternalNames;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.internal.StoredFormat;
import dev.wayfield.streams.topology.PlannerProcessor;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What this release does with data that a later one left behind. */
class NewerFormatIT {
  private static final ServiceOptions ONE = ServiceOptions.DEFAULTS.withPartitions(1);

  @TempDir Path state;

  @Test
  void aNewerJournalEntryStopsItAndIsNotSkipped() throws Exception {
    try (var site = new TestDeployment(ONE)) {
      String journal = InternalNames.journal(site.cluster);
      var entry = new ProducerRecord<byte[], byte[]>(journal, new byte[] {42});
      entry.headers().add("wayfield.format", "99".getBytes(UTF_8));
      site.sendRaw(entry);

      assertRefuses(site, "a record on " + journal);
      assertThat(site.seen(DeadLetter.class, letter -> true)).isEmpty();
    }
  }

  @Test
  void newerStoredStateStopsIt() throws Exception {
    try (var site = new TestDeployment(ONE)) {
      site.start(state).close();
      String changelog = InternalNames.changelog(site.cluster, PlannerProcessor.NAME);
      site.sendRaw(new ProducerRecord<>(changelog, "novel".getBytes(UTF_8), new byte[] {99, 0}));

      assertRefuses(site, "the stored state");
    }
  }

  private void assertRefuses(TestDeployment site, String data) {
    var cluster = site.cluster.withSettings(Map.of("state.dir", state.toString()));
    try (var service = WayfieldService.start(cluster, ONE)) {
      site.waitUntil(service::hasFailed);
      assertThat(service.isReady()).isFalse();
      assertThatThrownBy(service::awaitStop)
          .isInstanceOf(ConfigException.class)
          .hasMessage(
              "%s has format 99, and this version of Wayfield reads format %d; upgrade it"
                  .formatted(data, StoredFormat.CURRENT));
    }
  }
}
