package dev.wayfield.kafka.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;

/** Kafka's parser is the reference: a line that we accept must not make it quote the password. */
class JaasLineTest {
  @Test
  void acceptsAndReadsJustWhatKafkaDoes() {
    List<String> words =
        List.of(
            "a.B$c",
            "REQUIRED",
            "optional",
            "user_name",
            "=",
            "=",
            "\"p;\\\"w\"",
            "'x y'",
            "7",
            "x-1",
            ";",
            "/*c*/",
            "\"",
            "{");
    int accepted = 0;
    for (long seed = 0; seed < 3_000; seed++) {
      var random = new SplittableRandom(seed);
      List<String> line =
          new ArrayList<>(List.of("a.Module", "required", "u", "=", "\"ann\"", "p", "=", "w", ";"));
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = 1 + random.nextInt(line.size() - 1);
        switch (random.nextInt(3)) {
          case 0 -> line.remove(at);
          case 1 -> line.set(at, words.get(random.nextInt(words.size())));
          default -> line.add(at, words.get(random.nextInt(words.size())));
        }
      }
      String text = String.join(" ", line);
      Optional<Map<String, ?>> kafkas =
          attempt(
              () ->
                  JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password(text)))
                      .configurationEntries()
                      .get(0)
                      .getOptions());
      // Kafka reads a name that is no word as null, and then fails to log in.
      if (kafkas.isPresent() && kafkas.get().containsKey(null)) {
        continue;
      }
      assertThat(attempt(() -> JaasLine.options("s", text))).as(text).isEqualTo(kafkas);
      accepted += kafkas.isPresent() ? 1 : 0;
    }
    assertThat(accepted).isBetween(500, 2_500);
  }

  private static Optional<Map<String, ?>> attempt(Supplier<Map<String, ?>> parse) {
    try {
      return Optional.of(new HashMap<>(parse.get()));
    } catch (RuntimeException refused) {
      return Optional.empty();
    }
  }
}
