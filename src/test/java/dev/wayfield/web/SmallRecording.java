package dev.wayfield.web;

import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.planner.LocalRun;
import dev.wayfield.planner.Planner;
import dev.wayfield.replay.RecordingWriter;
import dev.wayfield.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Ten seconds in which one agent sets out, is turned round halfway through, and arrives. */
final class SmallRecording {
  private static final String EVENTS =
      """
      {"type":"map-change","time":100000,"map":"floor","id":"c1","define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"position","time":100000,"agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"request","time":101000,"agent":"r1","map":"floor","id":"q1","to":{"x":3,"y":0},"follow":true}
      {"type":"position","time":102000,"agent":"r1","map":"floor","at":{"x":1,"y":0}}
      {"type":"map-change","time":105000,"map":"floor","id":"spill","edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"position","time":110000,"agent":"r1","map":"floor","at":{"x":3,"y":0}}
      """;

  private SmallRecording() {}

  static Path write(Path folder) throws IOException {
    List<RecordedStep> steps = new ArrayList<>();
    var run = new LocalRun(answer -> {});
    run.afterEachEntry(
        (entry, answers) -> steps.add(Replay.asRecorded(0, steps.size(), entry, answers)));
    EVENTS.lines().map(EventJson::parse).forEach(run::accept);
    Path file = folder.resolve("small.avro");
    var header = new RecordingHeader(1, null, null);
    try (var writer = new RecordingWriter(Files.newOutputStream(file), header, Planner.REVISION)) {
      for (RecordedStep step : steps) {
        writer.write(step);
      }
      writer.finish();
    }
    return file;
  }
}
