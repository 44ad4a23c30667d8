package dev.wayfield.cli.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCommandTest {
  private static final String MAP =
      """
      {"type":"map-change","map":"m","define":{"grid":{"rows":["....",".@@.","...."]}}}
      """;
  private static final String REQUEST =
      """
      {"type":"request","agent":"é","map":"m","from":{"x":0,"y":0},"to":{"x":3,"y":0},"answer":"FULL_PATH"}
      """;

  @TempDir Path folder;

  @Test
  void refusalsAndDeadLettersAreOutputLikeAnyOther() {
    var result =
        Cli.runWithInput(
            MAP
                + """
                {"type":"map-change","map":"other","remove":true}
                {"type":"request","map":"m","to":{"x":0,"y":0}}
                {"type":"request","agent":"a","map":"m","from":{"x":NaN,"y":0},"to":{"x":0,"y":0},"answer":"NEXT_STEP"}
                {"type":"request","agent":"nowhere","map":"m","to":{"x":0,"y":0},"answer":"FULL_PATH"}
                """,
            "plan",
            "-");
    assertThat(result.status()).isZero();
    assertThat(result.json())
        .extracting(
            event ->
                event.get("type").asText()
                    + " "
                    + event.path("status").asText(event.path("accepted").asText()))
        .containsExactly(
            "map-status true",
            "map-status false",
            "dead-letter ",
            "next-step INVALID",
            "full-path EXPIRED");
  }

  @Test
  void aMalformedLineEndsTheRunAfterTheAnswersBeforeIt() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("run.jsonl"), MAP + REQUEST + "{\"type\":\"request\",\"agnt\":\"a\"}");
    var result = Cli.run("plan", file);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.json()).hasSize(2);
    assertThat(result.err())
        .isEqualTo("wayfield: " + file + ":3: unknown field 'agnt'; did you mean 'agent'?\n");
  }

  @Test
  void aMapFileIsFoundBesideTheEventsWhichMayBeSavedByWindows() throws IOException {
    Files.writeString(folder.resolve("floor.txt"), "....\n.@@.\n....\n");
    String events = "{\"type\":\"map-change\",\"map\":\"m\",\"file\":\"floor.txt\"}\n" + REQUEST;
    Path file =
        Files.writeString(folder.resolve("run.jsonl"), events.replace("\n", "\r\n"), UTF_16);
    assertThat(Cli.run("plan", file)).isEqualTo(Cli.runWithInput(MAP + REQUEST, "plan", "-"));
  }

  @Test
  void anotherEncodingIsRefusedRatherThanMisread() throws IOException {
    Path file = Files.writeString(folder.resolve("run.jsonl"), MAP + REQUEST, ISO_8859_1);
    assertThat(Cli.run("plan", file).err()).contains("run.jsonl:2: the text is not UTF-8");
  }

  @Test
  void eachLineOfAPipeIsAnsweredAsItComes() throws IOException {
    var out = new ByteArrayOutputStream();
    CompletableFuture<Integer> status;
    try (var feed = new PipedOutputStream()) {
      var in = new PipedInputStream(feed);
      status = CompletableFuture.supplyAsync(() -> Cli.runOn(in, out, out, "plan", "-"));
      int lines = 0;
      for (String event : new String[] {MAP, REQUEST, "{\"type\":\"sync\"}\n"}) {
        feed.write(event.getBytes(UTF_8));
        feed.flush();
        long expected = ++lines;
        await()
            .atMost(Duration.ofSeconds(60))
            .until(() -> out.toString(UTF_8).lines().count() == expected);
      }
    }
    assertThat(status.join()).isZero();
  }

  @Test
  void aSyncLineComesBackAfterAllThatIsDueByItsTime() {
    String sync = "{\"time\": 5000, \"type\": \"sync\"}";
    var result =
        Cli.runWithInput(
            MAP
                + """
                {"type":"map-change","map":"m","id":"async","edits":[{"op":"BLOCK","name":"n","ttlMs":5000,"area":{"places":[{"x":1,"y":0}]}}]}
                {"type":"sync","time":4999}
                {"type":"sync"}
                """
                + sync,
            "plan",
            "-");

    assertThat(result.json())
        .extracting(line -> line.path("change").asText(line.get("type").asText()))
        .containsExactly("map-status", "async", "sync", "sync", "expiry:n", "sync");
    assertThat(result.out()).endsWith(sync + "\n");
  }

  @Test
  void aMalformedSyncLineIsRefused() {
    assertThat(Cli.runWithInput("{\"type\":\"sync\",\"tim\":1}", "plan", "-").err())
        .contains("stdin:1: unknown field 'tim'");
    assertThat(Cli.runWithInput("{\"type\":\"sync\",\"time\":1.5}", "plan", "-").err())
        .contains("stdin:1: 'time' must be a whole number");
  }
}
